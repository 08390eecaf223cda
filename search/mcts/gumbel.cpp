#include "search/mcts/gumbel.h"

#include <utility>

#include "base/settings.h"
#include "search/mcts/halving.h"

namespace gipfel {
namespace {

constexpr float kRuledOut = -1e30F;

}  // namespace

void GumbelSettings::declare(Schema& schema) {
  schema.number("considered", considered, {2, 256},
                "How many root turns sequential halving starts with.");
  schema.number("noise", noise, {0, 10}, "The scale of the Gumbel noise at the root.");
  schema.number("visit_offset", value.visit_offset, {0, 1000},
                "Added to the most visits of a turn, to give the weight of values against logits.");
  schema.number("value_scale", value.scale, {0.001, 10}, "Multiplies that weight.");
  schema.number("policy_temperature", policy_temperature, {0.1, 10},
                "A higher one flattens the priors. It scales with [the model's "
                "own](training.md#the-teacher).");
}

template <GameType G>
void GumbelPlayer<G>::begin_turn(const GameOf<G>& game, Random& random) {
  random_ = &random;
  holds_root_leaf_ = tree_.reset(game, descent_);
  leaf_ = holds_root_leaf_ ? &descent_.leaf : nullptr;
  candidates_.clear();
}

template <GameType G>
std::span<Leaf* const> GumbelPlayer<G>::next_leaves() {
  if (std::exchange(holds_root_leaf_, false)) return {&leaf_, 1};
  if (std::exchange(leaf_, nullptr) != nullptr) tree_.expand(descent_);
  const auto select_edge = [&](const Node& node) {
    return &node == &tree_.root() ? root_edge_ : select_below_root(node);
  };
  while (tree_.root().proof == Proof::kNone) {
    if (candidates_.empty()) sample_candidates();
    if (descent_.path.empty() && !select_next_candidate()) break;
    if (tree_.descend(descent_, select_edge) != DescentEnd::kLeaf) continue;
    leaf_ = &descent_.leaf;
    return {&leaf_, 1};
  }
  return {};
}

template <GameType G>
void GumbelPlayer<G>::sample_candidates() {
  for (uint32_t turn = 0; const PackedTurn packed : tree_.root().turns()) {
    const float noise = settings_.noise == 0 ? 0 : settings_.noise * random_->gumbel();
    candidates_.push_back({turn++, packed_logit(packed) + noise});
  }
  sampled_ = std::min<size_t>({candidates_.size(), static_cast<size_t>(settings_.considered),
                               static_cast<size_t>(simulations_)});
  for (size_t i = 0; i < sampled_; ++i) sample_candidate(i);
  remaining_ = sampled_;
  next_ = 0;
  phase_ = 0;
  passes_left_ = halving_phase(static_cast<int>(sampled_), simulations_, 0).visits_each;
}

// Swaps the best of the unsampled candidates, which start at `index`, into that index.
template <GameType G>
void GumbelPlayer<G>::sample_candidate(size_t index) {
  const auto unsampled = std::span(candidates_).subspan(index);
  std::swap(unsampled.front(),
            *std::ranges::max_element(unsampled, {}, &Candidate::perturbed_logit));
}

// Sorts the remaining candidates, best first. A proven loss gives way to any other tried turn.
template <GameType G>
void GumbelPlayer<G>::rank_candidates() {
  const Node& root = tree_.root();
  const auto edges = root.edges();
  const CompletedQ completed(root, settings_.value);
  const auto loses = [&](const Candidate& each) { return edges[each.edge].proof == Proof::kLoss; };
  if (std::ranges::all_of(std::span(candidates_).first(remaining_), loses)) remaining_ = root.tried;
  for (size_t i = 0; i < remaining_; ++i) {
    Candidate& candidate = candidates_[i];
    candidate.score =
        loses(candidate) ? kRuledOut
                         : candidate.perturbed_logit + completed.sigma(edges[candidate.edge].value);
    // This is an insertion sort, since std::sort orders ties differently from library to library.
    for (size_t j = i; j > 0 && candidates_[j].score > candidates_[j - 1].score; --j) {
      std::swap(candidates_[j], candidates_[j - 1]);
    }
  }
}

// Sets root_edge_, or returns false when the search is over.
template <GameType G>
bool GumbelPlayer<G>::select_next_candidate() {
  const Node& root = tree_.root();
  const auto edges = root.edges();
  const auto loses = [](const Edge& edge) { return edge.proof == Proof::kLoss; };
  if (root.tried >= sampled_ && std::ranges::all_of(edges, loses)) {
    // Every turn so far loses, so another is sampled, even past the budget.
    sample_candidate(root.tried);
    next_ = root.tried;
    remaining_ = next_ + 1;
  } else if (root.visits >= simulations_) {
    return false;
  } else if (next_ == remaining_) {
    next_ = 0;
    if (--passes_left_ <= 0) {
      const HalvingPhase phase = halving_phase(static_cast<int>(sampled_), simulations_, ++phase_);
      rank_candidates();
      remaining_ = std::min<size_t>(remaining_, phase.turns);
      passes_left_ = phase.visits_each;
    }
  }
  if (next_ == root.tried) {
    candidates_[next_].edge = root.tried;
    tree_.try_at_root(candidates_[next_].turn);
  }
  root_edge_ = candidates_[next_++].edge;
  return true;
}

// Selects the turn whose share of the visits is furthest below its share of the improved policy.
template <GameType G>
uint32_t GumbelPlayer<G>::select_below_root(const Node& node) {
  const auto edges = node.edges();
  const CompletedQ completed(node, settings_.value);
  const bool has_untried = node.has_untried();
  const float untried_factor = has_untried ? portable_exp(completed.sigma(completed.untried())) : 0;
  float total = std::max(1 - node.tried_prior, 0.0F) * untried_factor;
  if (weights_.size() < node.tried) weights_.resize(node.turn_count);
  for (uint32_t i = 0; i < node.tried; ++i) {
    weights_[i] = edges[i].prior * portable_exp(completed.sigma(edges[i].value));
    total += weights_[i];
  }
  const float weight_per_visit = total / static_cast<float>(1 + node.visits);
  uint32_t best = node.tried;
  float best_score = has_untried ? node.next_prior * untried_factor : kRuledOut;
  for (uint32_t i = 0; i < node.tried; ++i) {
    const float score = weights_[i] - static_cast<float>(edges[i].visits) * weight_per_visit;
    if (score > best_score && edges[i].proof != Proof::kLoss) {
      best = i;
      best_score = score;
    }
  }
  return best;
}

template <GameType G>
Choice<G> GumbelPlayer<G>::decide() {
  const Node& root = tree_.root();
  Choice<G> decision;
  decision.simulations = root.visits;
  if (root.proof != Proof::kNone) {
    const uint32_t turn = proving_edge(root).turn;
    decision.turn = tree_.root_turns()[turn];
    decision.value = root.proof == Proof::kWin ? 1 : -1;
    decision.proven = true;
    decision.policy = {{turn, 1}};
    return decision;
  }
  rank_candidates();
  decision.turn = tree_.root_turns()[candidates_.front().turn];
  ImprovedPolicy policy = improved_policy(root, settings_.value);
  decision.policy = std::move(policy.entries);
  decision.value = policy.value;
  return decision;
}

template <GameType G>
std::vector<TriedTurn<G>> GumbelPlayer<G>::tried_turns() const {
  const Node& root = tree_.root();
  std::vector<TriedTurn<G>> tried;
  if (root.proof != Proof::kNone || settings_.noise > 0) return tried;
  for (const Candidate& candidate : std::span(candidates_).first(root.tried)) {
    const Edge& edge = root.edges()[candidate.edge];
    if (tried.empty() || edge.proof != Proof::kLoss)
      tried.push_back({tree_.root_turns()[edge.turn], edge.value, edge.visits, edge.prior});
  }
  return tried;
}

template class GumbelPlayer<Gipf>;
template class GumbelPlayer<Potentials>;

}  // namespace gipfel
