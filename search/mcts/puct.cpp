#include "search/mcts/puct.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/settings.h"
#include "core/potentials/stack_symmetry.h"
#include "search/mcts/minimax.h"

namespace gipfel {
namespace {

constexpr uint32_t kMaxVisits = 2'000'000'000;
constexpr int kMaxBatchesWithoutLeaf = 100'000;
// Descents in flight cannot learn from each other, so each thread runs only one until the tree has
// this many visits for each thread.
constexpr int64_t kVisitsBeforeBatches = 64;
// The virtual loss is taken from the total value of an edge with a descent in flight, so that
// descents spread out.
constexpr float kVirtualLoss = 0.2F;
// With fewer visits than this, their shares say little about how hard a turn is.
constexpr uint32_t kVisitsToJudge = 15;
constexpr size_t kLongestVariation = 256;
// This estimate is high, so that pruning never loses a game on time.
constexpr double kSecondsToPruneNode = 1e-6;
// With potentials a root can have more turns than the search has simulations.
constexpr uint32_t kTurnsAlwaysTried = 256;

float exploration_log(uint32_t visits) {
  return portable_log(1 + static_cast<float>(1 + visits) / 1000);
}
// Most nodes have few visits.
const auto exploration_logs = [] {
  std::array<float, 256> table{};
  for (uint32_t visits = 0; visits < table.size(); ++visits)
    table[visits] = exploration_log(visits);
  return table;
}();

// Keeps a quarter of the visits spread evenly, so that every turn has a value worth showing.
std::optional<uint32_t> undervisited_edge(const Node& root) {
  if (root.has_untried() && root.tried < std::max(kTurnsAlwaysTried, root.visits / 4))
    return root.tried;
  const uint32_t least = root.visits / (4 * root.tried);
  for (uint32_t i = 0; const Edge& edge : root.edges()) {
    if (edge.proof == Proof::kNone && edge.visits + edge.in_flight < least) return i;
    ++i;
  }
  return std::nullopt;
}

PuctSettings for_minimax(PuctSettings settings) {
  settings.exploration *= minimax::kExploration;
  settings.first_play_urgency *= minimax::kFirstPlayUrgency;
  settings.choice_caution *= minimax::kChoiceCaution;
  return settings;
}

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
                "A higher one flattens the priors. It scales with [the model's "
                "own](training.md#the-teacher).");
  schema.number("choice_caution", choice_caution, {0, 100},
                "The turn played has the highest value, less this over the root of its visits.");
  schema.number("run_share", multi_visit_share, {0, 1},
                "A descent stays below a turn for this share of its visits, up to 32 simulations. "
                "At 0 each starts from the root, which is slower.");
  schema.number("batch", batch, {1, 16},
                "Leaves that each thread evaluates at once, from 64 visits a thread on.");
  schema.number("time_flexibility", time_flexibility, {0, 10},
                "On a game clock, how much more time a hard turn gets than an obvious one.");
  schema.flag("transpositions", transpositions,
              "Whether lines that reach one position share its search. Tree reuse needs it.");
  schema.flag("minimax", minimax,
              "Whether a model with a quick network [blends minimax into its "
              "values](architecture.md#search). It is off by default for a study's panel.");
  schema.choice("tree_reuse", tree_reuse, {"never", "timed", "always"},
                "When a turn starts from what the last one found. `timed` is whenever simulations "
                "are not the limit, so that a given number of them always gives the same turn.");
  schema.number("tree_megabytes", tree_megabytes, {1, 32768},
                "A tree this large drops its least visited nodes.");
}

template <GameType G>
PuctPlayer<G>::PuctPlayer(const PuctSettings& settings, const SearchLimits& limits)
    : settings_(settings),
      minimax_settings_(for_minimax(settings)),
      tree_({settings.transpositions, settings.policy_temperature, settings.multi_visit_share,
             settings.minimax}) {
  set_limits(limits);
  batch_.descents.emplace_back();
}

template <GameType G>
void PuctPlayer<G>::begin_turn(const GameOf<G>& game, Random& random) {
  clock_.lap();
  random_ = &random;
  asked_limits_ = next_limits_;
  choose_level(false);
  simulations_ = 0;
  // A search that was left with leaves in flight has gaps in its tree.
  if (batch_.at_leaves.empty() && keeps_tree(game)) {
    visits_at_start_ = tree_.root().visits;
    if (tree_.has_quick_values()) choose_level(true);
    return;
  }
  visits_at_start_ = 0;
  batch_.at_leaves.clear();
  batch_.collided.clear();
  batch_.leaves.clear();
  for (Descent<G>& descent : batch_.descents) descent.path.clear();
  Descent<G>& descent = batch_.descents.front();
  holds_root_leaf_ = tree_.reset(game, descent, next_root_turns_);
  if (!holds_root_leaf_) return;
  batch_.at_leaves.push_back(&descent);
  batch_.leaves.push_back(&descent.leaf);
}

// Whether the model has a quick network shows only once a root has been evaluated.
template <GameType G>
void PuctPlayer<G>::choose_level(bool has_quick_network) {
  limits_ = asked_limits_;
  level_ = chosen_level(limits_.level, limits_.elo, has_quick_network, *random_);
  if (const int64_t most = level_.simulations; most > 0)
    limits_.simulations = limits_.simulations == 0 ? most : std::min(most, limits_.simulations);
}

template <GameType G>
bool PuctPlayer<G>::keeps_tree(const GameOf<G>& game) {
  const bool wanted = settings_.tree_reuse == TreeReuse::kAlways ||
                      (settings_.tree_reuse == TreeReuse::kTimed && limits_.simulations == 0);
  if (!wanted || !next_root_turns_.empty()) return false;
  cancel_virtual_loss(batch_);
  if (!tree_.advance(game) || tree_.root().visits > kMaxVisits / 2) return false;
  // Nodes that the game has left behind are pruned once they are most of the tree.
  const size_t nodes = tree_.graph().size();
  const size_t in_use = std::min<size_t>(nodes, tree_.root().visits);
  if ((nodes > 8 * in_use || is_full()) && has_time_to_prune(in_use)) prune();
  return !is_full();
}

// Pruning copies the nodes that it keeps, and the tree and the copy must fit the limit together.
template <GameType G>
bool PuctPlayer<G>::is_full() const {
  return tree_.graph().bytes_used() >=
         (static_cast<size_t>(settings_.tree_megabytes) << 20) / 3 * 2;
}

template <GameType G>
void PuctPlayer<G>::prune() {
  cancel_virtual_loss(batch_);
  tree_.prune((static_cast<size_t>(settings_.tree_megabytes) << 20) / 3);
}

template <GameType G>
bool PuctPlayer<G>::has_time_to_prune(size_t nodes) const {
  const double seconds = limits_.usual_seconds > 0 ? limits_.usual_seconds : limits_.seconds;
  return seconds == 0 ||
         clock_.seconds() + static_cast<double>(nodes) * kSecondsToPruneNode < seconds;
}

template <GameType G>
bool PuctPlayer<G>::make_room() {
  if (tree_.graph().is_index_crowded()) tree_.grow_index();
  if (is_full() && has_time_to_prune(tree_.graph().size() / 2)) prune();
  return !is_full();
}

// Returns how many of the wanted simulations the limit allows.
template <GameType G>
int64_t PuctPlayer<G>::claim_simulations(int64_t wanted) {
  const int64_t most = limits_.simulations > 0 ? limits_.simulations : INT64_MAX;
  int64_t begun = simulations_;
  int64_t allowed = 0;
  do {
    allowed = std::min(wanted, most - begun);
  } while (!simulations_.compare_exchange_weak(begun, begun + allowed));
  return allowed;
}

template <GameType G>
void PuctPlayer<G>::gather(Batch& batch, int threads) {
  const int most = std::min(settings_.batch, Tree<G>::kMaxDescents / threads);
  const int64_t size = claim_simulations(visits() >= kVisitsBeforeBatches * threads ? most : 1);
  while (std::ssize(batch.descents) < size) batch.descents.emplace_back().thread = batch.thread;
  for (int64_t i = 0; i < size; ++i) {
    Descent<G>& descent = batch.descents[i];
    const DescentEnd end =
        tree_.descend(descent, [&](const Node& node) { return select_edge(node); });
    if (end == DescentEnd::kCollision) batch.collided.push_back(&descent);
    if (end != DescentEnd::kLeaf) continue;
    batch.at_leaves.push_back(&descent);
    batch.leaves.push_back(&descent.leaf);
  }
}

template <GameType G>
void PuctPlayer<G>::expand_and_back_up(Batch& batch) {
  int64_t unspent = std::ssize(batch.collided);
  for (Descent<G>* descent : batch.at_leaves) {
    if (descent->path.empty()) {
      if (descent->leaf.has_quick_value) choose_level(true);
      level_.add_noise(descent->leaf, *random_);
    }
    unspent += tree_.expand(*descent) ? 0 : 1;
  }
  for (Descent<G>* descent : batch.collided) tree_.cancel_virtual_loss(*descent);
  if (unspent > 0) simulations_ -= unspent;
  batch.at_leaves.clear();
  batch.collided.clear();
  batch.leaves.clear();
}

template <GameType G>
void PuctPlayer<G>::cancel_virtual_loss(Batch& batch) {
  for (Descent<G>& descent : batch.descents) tree_.cancel_virtual_loss(descent);
}

template <GameType G>
std::span<Leaf* const> PuctPlayer<G>::next_leaves() {
  if (std::exchange(holds_root_leaf_, false)) return batch_.leaves;
  expand_and_back_up(batch_);
  // The loop is bounded, since with only repetitions left the caller would get no chance to stop
  // it.
  for (int i = 0; i < kMaxBatchesWithoutLeaf && !is_done() && make_room(); ++i) {
    gather(batch_, 1);
    if (!batch_.leaves.empty()) return batch_.leaves;
    expand_and_back_up(batch_);
  }
  cancel_virtual_loss(batch_);
  return {};
}

template <GameType G>
bool PuctPlayer<G>::is_done() const {
  if (limits_.simulations > 0 && simulations_ >= limits_.simulations) return true;
  const Node& root = tree_.root();
  const auto lock = tree_.lock_node(root);
  if (root.proof != Proof::kNone || root.visits >= kMaxVisits) return true;
  if (limits_.seconds == 0) return false;
  const double seconds = clock_.seconds();
  if (seconds >= limits_.seconds) return true;
  if (limits_.usual_seconds == 0 || root.visits < kVisitsToJudge) return false;
  const double share = static_cast<double>(best_edge(root).visits) / root.visits;
  return root.turn_count == 1 ||
         seconds >= limits_.usual_seconds * time_factor(share, settings_.time_flexibility);
}

template <GameType G>
uint32_t PuctPlayer<G>::select_edge(const Node& node) const {
  if (limits_.tries_every_turn && &node == &tree_.root()) {
    if (const auto edge = undervisited_edge(node)) return *edge;
  }
  constexpr float kNever = std::numeric_limits<float>::lowest();
  const uint32_t visits = node.visits + node.in_flight;
  const float growth =
      visits < exploration_logs.size() ? exploration_logs[visits] : exploration_log(visits);
  const PuctSettings& settings = settings_in_use();
  const float exploration_term = std::sqrt(static_cast<float>(1 + visits)) *
                                 (settings.exploration + settings.exploration_growth * growth);
  uint32_t best = node.tried;
  float best_score = kNever;
  for (uint32_t i = 0; i < node.tried; ++i) {
    const Edge& edge = node.first_edge[i];
    const float bonus = (exploration_term * edge.prior - (edge.in_flight > 0 ? kVirtualLoss : 0)) /
                        static_cast<float>(1 + edge.visits + edge.in_flight);
    const float score = edge.proof == Proof::kLoss ? kNever : edge.value + bonus;
    best = score > best_score ? i : best;
    best_score = std::max(score, best_score);
  }
  if (!node.has_untried()) return best;
  const float network_share = tree_.uses_minimax() ? minimax::kNetworkShare : 0;
  const float untried = node.value + network_share * (node.network_value - node.value) -
                        settings.first_play_urgency * std::sqrt(node.tried_prior);
  return untried + exploration_term * node.next_prior > best_score ? node.tried : best;
}

// Ranks the edges for the choice of turn. An unvisited turn comes after all but a proven loss.
template <GameType G>
float PuctPlayer<G>::lower_confidence_bound(const Edge& edge) const {
  if (edge.proof != Proof::kNone) return 1e6F * edge.value;
  if (edge.visits == 0) return edge.prior - 1e3F;
  return edge.value - settings_in_use().choice_caution / std::sqrt(static_cast<float>(edge.visits));
}

// The caller must have locked the node.
template <GameType G>
Edge PuctPlayer<G>::best_edge(const Node& node) const {
  if (node.proof != Proof::kNone) return proving_edge(node);
  const auto edges = node.edges();
  const auto best = std::ranges::max_element(
      edges, {}, [&](const Edge& each) { return lower_confidence_bound(each); });
  if (best != edges.end() && best->proof != Proof::kLoss) return *best;
  Edge untried;
  untried.value = node.network_value;
  untried.turn = likeliest_untried(node);
  untried.push = node.turns()[untried.turn] & kPushMask;
  return untried;
}

template <GameType G>
RootTurn<G> PuctPlayer<G>::choice() const {
  const auto lock = tree_.lock_node(tree_.root());
  const Edge edge = best_edge(tree_.root());
  return {tree_.root_turns()[edge.turn], edge};
}

template <GameType G>
Choice<G> PuctPlayer<G>::decide() {
  const Node& root = tree_.root();
  const auto lock = tree_.lock_node(root);
  const Edge edge = best_edge(root);
  Choice<G> decision;
  decision.turn = tree_.root_turns()[edge.turn];
  decision.proven = root.proof != Proof::kNone;
  decision.value = edge.value;
  decision.simulations = simulations_;
  if (decision.proven) return decision;
  decision.policy.reserve(root.tried);
  for (const Edge& each : root.edges()) {
    if (each.visits == 0 || each.proof == Proof::kLoss) continue;
    decision.policy.push_back(
        {each.turn, static_cast<float>(each.visits) / static_cast<float>(root.visits)});
  }
  return decision;
}

template <GameType G>
std::vector<TriedTurn<G>> PuctPlayer<G>::tried_turns() const {
  const Node& root = tree_.root();
  const auto lock = tree_.lock_node(root);
  if (root.proof != Proof::kNone || level_.choices > 0) return {};
  const Edge best = best_edge(root);
  std::vector<TriedTurn<G>> tried{
      {tree_.root_turns()[best.turn], best.value, best.visits, best.prior}};
  for (const Edge& edge : root.edges()) {
    if (edge.turn != best.turn && edge.visits > 0 && edge.proof != Proof::kLoss)
      tried.push_back({tree_.root_turns()[edge.turn], edge.value, edge.visits, edge.prior});
  }
  return tried;
}

template <GameType G>
std::vector<RootTurn<G>> PuctPlayer<G>::ranked_turns() const {
  std::vector ranked{choice()};
  const auto lock = tree_.lock_node(tree_.root());
  for (const Edge& edge : tree_.root().edges()) {
    if (edge.turn != ranked.front().edge.turn)
      ranked.push_back({tree_.root_turns()[edge.turn], edge});
  }
  const auto standing = [&](const Edge& edge) {
    return std::pair(lower_confidence_bound(edge),
                     edge.proof == Proof::kLoss ? edge.turns_to_end : 0);
  };
  std::stable_sort(ranked.begin() + 1, ranked.end(),
                   [&](const RootTurn<G>& a, const RootTurn<G>& b) {
                     return standing(a.edge) > standing(b.edge);
                   });
  DistinctPositions reached;
  std::vector<RootTurn<G>> distinct;
  for (const RootTurn<G>& each : ranked) {
    if (reached.add(play(tree_.root_position(), each.turn)) || tree_.is_root_partial())
      distinct.push_back(each);
  }
  return distinct;
}

template <GameType G>
std::vector<typename G::Turn> PuctPlayer<G>::variation(const G::Turn& first) const {
  std::vector<typename G::Turn> turns{first};
  Edge edge;
  {
    const auto lock = tree_.lock_node(tree_.root());
    for (const Edge& each : tree_.root().edges()) {
      if (tree_.root_turns()[each.turn] == first) edge = each;
    }
  }
  std::vector<const Node*> seen{&tree_.root()};
  typename G::TurnList scratch;
  while (edge.child != nullptr && turns.size() < kLongestVariation) {
    const Node& node = *edge.child;
    auto lock = tree_.lock_node(node);
    if (node.tried + node.turn_count == 0 || std::ranges::count(seen, &node) > 0) break;
    edge = best_edge(node);
    lock = {};
    seen.push_back(&node);
    turns.push_back(tree_.turn_of(node, edge, scratch));
  }
  return turns;
}

template class PuctPlayer<Gipf>;
template class PuctPlayer<Potentials>;

}  // namespace gipfel
