#include "search/puct.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/settings.h"

namespace gipfel {
namespace {

constexpr uint32_t kMaxVisits = 2'000'000'000;
constexpr int kMaxSimulationsWithoutLeaf = 100'000;
constexpr double kShortestSearch = 1e-4;
constexpr size_t kLongestVariation = 256;
// A search of fewer simulations lets its tree grow as it needs.
constexpr int64_t kLargeSearch = 100'000;
// On the safe side, so that pruning never costs the game on time.
constexpr double kSecondsToPruneNode = 1e-6;

}  // namespace

void PuctSettings::declare(Schema& schema) {
  schema.number("exploration", exploration, {0.01, 20},
                "The weight of the priors against the values.");
  schema.number("exploration_growth", exploration_growth, {0, 5},
                "Added to that weight, times log(1 + visits / 1000).");
  schema.number("first_play_urgency", first_play_urgency, {0, 2},
                "How far below its node's value an untried turn starts, times the root of the "
                "priors already tried.");
  schema.number("policy_temperature", policy_temperature, {0.1, 10},
                "Above 1 flattens the priors.");
  schema.number("choice_caution", choice_caution, {0, 100},
                "The turn played has the highest value, less this over the root of its visits.");
  schema.number("time_flexibility", time_flexibility, {0, 10},
                "On a game clock, how much more time a hard turn gets than an obvious one.");
  schema.flag("transpositions", transpositions,
              "Whether lines that reach one position share its search. Tree reuse needs it.");
  schema.choice("tree_reuse", tree_reuse, {"never", "timed", "always"},
                "When a turn starts from what the last one found. `timed` is whenever simulations "
                "are not the limit, so that a given number of them always gives the same turn.");
  schema.number("tree_megabytes", tree_megabytes, {1, 32768},
                "A tree this large drops its least visited nodes.");
}

void SearchLimits::keep_within(TurnTime time) {
  const double most = std::max(time.most, kShortestSearch);
  seconds = seconds == 0 ? most : std::min(seconds, most);
  usual_seconds = time.usual;
}

void PuctPlayer::set_limits(const SearchLimits& limits) {
  limits_ = limits;
  if (const int64_t most = strength_level(limits.level).simulations; most > 0)
    limits_.simulations = limits.simulations == 0 ? most : std::min(most, limits.simulations);
}

void PuctPlayer::begin_turn(const Game& game, Random& random) {
  clock_.lap();
  random_ = &random;
  if (limits_.simulations == 0 || limits_.simulations >= kLargeSearch) tree_.reserve(most_bytes());
  // A search that was left with a leaf in flight has a gap in its tree.
  if (leaf_ == nullptr && keeps_tree(game)) {
    visits_at_start_ = tree_.root().visits;
    return;
  }
  visits_at_start_ = 0;
  tree_.reset(game, probe_);
  root_leaf_ = leaf_ = tree_.open(probe_);
}

bool PuctPlayer::keeps_tree(const Game& game) {
  const bool wanted = settings_.tree_reuse == TreeReuse::kAlways ||
                      (settings_.tree_reuse == TreeReuse::kTimed && limits_.simulations == 0);
  if (!wanted || !tree_.advance(game) || tree_.root().visits > kMaxVisits / 2) return false;
  // What the game has left behind is cleared out once it is most of the tree.
  const size_t nodes = tree_.graph().size();
  const size_t in_use = std::min<size_t>(nodes, tree_.root().visits);
  if ((nodes > 4 * in_use || is_full()) && has_time_to_prune(in_use + nodes / 100))
    tree_.prune(most_bytes() / 2);
  return !is_full();
}

bool PuctPlayer::has_time_to_prune(size_t nodes) const {
  const double seconds = limits_.usual_seconds > 0 ? limits_.usual_seconds : limits_.seconds;
  return seconds == 0 ||
         clock_.seconds() + static_cast<double>(nodes) * kSecondsToPruneNode < seconds;
}

bool PuctPlayer::make_room() {
  if (is_full() && has_time_to_prune(tree_.graph().size())) tree_.prune(most_bytes() / 2);
  return !is_full();
}

void PuctPlayer::take_in_leaf() {
  if (std::exchange(leaf_, nullptr) == nullptr) return;
  if (probe_.path.empty()) strength_level(limits_.level).sway(probe_.leaf.logits, *random_);
  probe_.weigh(settings_.policy_temperature);
  tree_.expand(probe_);
}

Leaf* PuctPlayer::next_leaf() {
  if (root_leaf_ != nullptr) return std::exchange(root_leaf_, nullptr);
  take_in_leaf();
  // With only repetitions left to visit, the caller would get no chance to stop this loop.
  for (int i = 0; i < kMaxSimulationsWithoutLeaf && leaf_ == nullptr; ++i) {
    if (is_done() || !make_room()) break;
    leaf_ = tree_.simulate(probe_, [&](const Node& node, size_t) { return choose(node); });
  }
  return leaf_;
}

bool PuctPlayer::is_done() const {
  const Node& root = tree_.root();
  if (root.proof != Proof::kNone || root.visits >= kMaxVisits ||
      (limits_.simulations > 0 && simulations() >= limits_.simulations)) {
    return true;
  }
  if (limits_.seconds == 0) return false;
  const double seconds = clock_.seconds();
  if (seconds >= limits_.seconds) return true;
  if (limits_.usual_seconds == 0 || root.visits % 16 != 15) return false;
  const double share = static_cast<double>(best_edge(root).visits) / root.visits;
  return root.edge_count == 1 ||
         seconds >= limits_.usual_seconds * time_factor(share, settings_.time_flexibility);
}

uint32_t PuctPlayer::choose(const Node& node) const {
  if (node.tried == 0) return 0;
  const auto edges = tree_.edges(node);
  const auto visits = static_cast<float>(node.visits + 1);
  const float value = node.value();
  const float urge =
      std::sqrt(visits) *
      (settings_.exploration + settings_.exploration_growth * portable_log(1 + visits / 1000));
  uint32_t best = node.tried;
  float best_score = std::numeric_limits<float>::lowest();
  for (uint32_t i = 0; i < node.tried; ++i) {
    const Edge& edge = edges[i];
    const float score = edge.value + urge * edge.prior / static_cast<float>(1 + edge.visits);
    if (score > best_score && edge.proof != Proof::kLoss) {
      best = i;
      best_score = score;
    }
  }
  if (node.tried == node.edge_count) return best;
  const float untried = value - settings_.first_play_urgency * std::sqrt(node.tried_prior);
  return untried + urge * edges[node.tried].prior > best_score ? node.tried : best;
}

// An untried turn comes after every tried one but a proven loss.
float PuctPlayer::merit(const Edge& edge) const {
  if (edge.proof != Proof::kNone) return 1e6F * edge.value;
  if (edge.visits == 0) return edge.prior - 1e3F;
  return edge.value - settings_.choice_caution / std::sqrt(static_cast<float>(edge.visits));
}

const Edge& PuctPlayer::best_edge(const Node& node) const {
  if (node.proof != Proof::kNone) return tree_.proving_edge(node);
  return *std::ranges::max_element(tree_.edges(node), {},
                                   [&](const Edge& edge) { return merit(edge); });
}

Decision PuctPlayer::decide() {
  const Node& root = tree_.root();
  const Edge& edge = best_edge(root);
  Decision decision;
  decision.turn = edge.turn;
  decision.proven = root.proof != Proof::kNone;
  decision.value = edge.visits > 0 || decision.proven ? edge.value : root.network_value;
  decision.simulations = simulations();
  if (decision.proven) return decision;
  decision.policy.reserve(root.tried);
  for (const Edge& each : tree_.edges(root).first(root.tried)) {
    if (each.visits > 0 && each.proof != Proof::kLoss)
      decision.policy.push_back(
          {each.turn, static_cast<float>(each.visits) / static_cast<float>(root.visits)});
  }
  return decision;
}

std::vector<Edge> PuctPlayer::ranked_edges() const {
  const Edge& best = best_edge(tree_.root());
  std::vector<Edge> ranked{best};
  for (const Edge& edge : tree_.edges(tree_.root()).first(tree_.root().tried)) {
    if (&edge != &best) ranked.push_back(edge);
  }
  std::stable_sort(ranked.begin() + 1, ranked.end(),
                   [&](const Edge& a, const Edge& b) { return merit(a) > merit(b); });
  return ranked;
}

std::vector<Turn> PuctPlayer::variation(const Edge& first) const {
  std::vector<Turn> turns{first.turn};
  std::vector<const Node*> seen{&tree_.root()};
  for (const Edge* edge = &first; edge->has_child() && turns.size() < kLongestVariation;) {
    const Node& node = tree_.child(*edge);
    if (node.edge_count == 0 || std::ranges::count(seen, &node) > 0) break;
    seen.push_back(&node);
    edge = &best_edge(node);
    turns.push_back(edge->turn);
  }
  return turns;
}

}  // namespace gipfel
