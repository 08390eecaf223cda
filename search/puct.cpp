#include "search/puct.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/settings.h"
#include "core/symmetry.h"

namespace gipfel {
namespace {

constexpr uint32_t kMaxVisits = 2'000'000'000;
constexpr int kMaxBatchesWithoutLeaf = 100'000;
// Probes in flight cannot learn from each other, so a smaller tree gets one for each thread.
constexpr int64_t kVisitsBeforeBatches = 64;
// Taken from the total value of an edge that another probe is below, so that probes part ways.
constexpr float kVirtualLoss = 0.2F;
// With fewer, the shares of the visits say little of how hard a turn is.
constexpr uint32_t kVisitsToJudge = 15;
constexpr double kShortestSearch = 1e-4;
constexpr size_t kLongestVariation = 256;
// On the safe side, so that pruning never costs the game on time.
constexpr double kSecondsToPruneNode = 1e-6;

// Keeps a quarter of the visits spread evenly, so that every turn has a value worth showing.
std::optional<uint32_t> neglected_edge(const Node& root) {
  if (root.has_untried()) return root.tried;
  const uint32_t least = root.visits / (4 * root.turn_count);
  for (uint32_t i = 0; const Edge& edge : root.edges()) {
    if (edge.proof == Proof::kNone && edge.visits + edge.in_flight < least) return i;
    ++i;
  }
  return std::nullopt;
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
                "Above 1 flattens the priors.");
  schema.number("choice_caution", choice_caution, {0, 100},
                "The turn played has the highest value, less this over the root of its visits.");
  schema.number("run_share", run_share, {0, 1},
                "A descent stays below a turn for this share of its visits, up to 32 simulations. "
                "At 0 each starts from the root, which is slower.");
  schema.number("batch", batch, {1, 16},
                "Leaves that each thread evaluates at once, from 64 visits a thread on.");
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

PuctPlayer::PuctPlayer(const PuctSettings& settings, const SearchLimits& limits)
    : settings_(settings),
      tree_({settings.transpositions, settings.policy_temperature, settings.run_share}) {
  set_limits(limits);
  batch_.probes.emplace_back();
}

void PuctPlayer::begin_turn(const Game& game, Random& random) {
  clock_.lap();
  random_ = &random;
  limits_ = next_limits_;
  level_ = chosen_level(limits_.level, limits_.elo, random);
  if (const int64_t most = level_.simulations; most > 0)
    limits_.simulations = limits_.simulations == 0 ? most : std::min(most, limits_.simulations);
  simulations_ = 0;
  // A search that was left with leaves in flight has gaps in its tree.
  if (batch_.arrived.empty() && keeps_tree(game)) {
    visits_at_start_ = tree_.root().visits;
    return;
  }
  visits_at_start_ = 0;
  batch_.arrived.clear();
  batch_.blocked.clear();
  batch_.leaves.clear();
  for (Probe& probe : batch_.probes) probe.path.clear();
  Probe& probe = batch_.probes.front();
  holds_root_leaf_ = tree_.reset(game, probe, limits_.root_turns);
  if (!holds_root_leaf_) return;
  batch_.arrived.push_back(&probe);
  batch_.leaves.push_back(&probe.leaf);
}

bool PuctPlayer::keeps_tree(const Game& game) {
  const bool wanted = settings_.tree_reuse == TreeReuse::kAlways ||
                      (settings_.tree_reuse == TreeReuse::kTimed && limits_.simulations == 0);
  if (!wanted || !limits_.root_turns.empty()) return false;
  withdraw(batch_);
  if (!tree_.advance(game) || tree_.root().visits > kMaxVisits / 2) return false;
  // What the game has left behind is cleared out once it is most of the tree.
  const size_t nodes = tree_.graph().size();
  const size_t in_use = std::min<size_t>(nodes, tree_.root().visits);
  if ((nodes > 8 * in_use || is_full()) && has_time_to_prune(in_use)) prune();
  return !is_full();
}

// Pruning copies what it keeps, and the two together stay within the limit.
bool PuctPlayer::is_full() const {
  return tree_.graph().bytes_used() >=
         (static_cast<size_t>(settings_.tree_megabytes) << 20) / 3 * 2;
}

void PuctPlayer::prune() {
  withdraw(batch_);
  tree_.prune((static_cast<size_t>(settings_.tree_megabytes) << 20) / 3);
}

bool PuctPlayer::has_time_to_prune(size_t nodes) const {
  const double seconds = limits_.usual_seconds > 0 ? limits_.usual_seconds : limits_.seconds;
  return seconds == 0 ||
         clock_.seconds() + static_cast<double>(nodes) * kSecondsToPruneNode < seconds;
}

bool PuctPlayer::make_room() {
  if (tree_.graph().is_index_crowded()) tree_.grow_index();
  if (is_full() && has_time_to_prune(tree_.graph().size() / 2)) prune();
  return !is_full();
}

// Returns how many of them the limit allows.
int64_t PuctPlayer::claim_simulations(int64_t wanted) {
  const int64_t most = limits_.simulations > 0 ? limits_.simulations : INT64_MAX;
  int64_t begun = simulations_;
  int64_t allowed = 0;
  do {
    allowed = std::min(wanted, most - begun);
  } while (!simulations_.compare_exchange_weak(begun, begun + allowed));
  return allowed;
}

void PuctPlayer::gather(Batch& batch, int threads) {
  const int most = std::min(settings_.batch, Tree::kMostProbes / threads);
  const int64_t size = claim_simulations(visits() >= kVisitsBeforeBatches * threads ? most : 1);
  while (std::ssize(batch.probes) < size) batch.probes.emplace_back().thread = batch.thread;
  for (int64_t i = 0; i < size; ++i) {
    Probe& probe = batch.probes[i];
    const Arrival arrival = tree_.descend(probe, [&](const Node& node) { return choose(node); });
    if (arrival == Arrival::kBlocked) batch.blocked.push_back(&probe);
    if (arrival != Arrival::kLeaf) continue;
    batch.arrived.push_back(&probe);
    batch.leaves.push_back(&probe.leaf);
  }
}

void PuctPlayer::take_in(Batch& batch) {
  for (Probe* probe : batch.arrived) {
    if (probe->path.empty()) level_.add_noise(probe->leaf.logits, *random_);
    tree_.expand(*probe);
  }
  for (Probe* probe : batch.blocked) {
    tree_.withdraw(*probe);
    --simulations_;
  }
  batch.arrived.clear();
  batch.blocked.clear();
  batch.leaves.clear();
}

void PuctPlayer::withdraw(Batch& batch) {
  for (Probe& probe : batch.probes) tree_.withdraw(probe);
}

std::span<Leaf* const> PuctPlayer::next_leaves() {
  if (std::exchange(holds_root_leaf_, false)) return batch_.leaves;
  take_in(batch_);
  // With only repetitions left to visit, the caller would get no chance to stop this loop.
  for (int i = 0; i < kMaxBatchesWithoutLeaf && !is_done() && make_room(); ++i) {
    gather(batch_, 1);
    if (!batch_.leaves.empty()) return batch_.leaves;
    take_in(batch_);
  }
  withdraw(batch_);
  return {};
}

bool PuctPlayer::is_done() const {
  if (limits_.simulations > 0 && simulations_ >= limits_.simulations) return true;
  const Node& root = tree_.root();
  const auto lock = tree_.hold(root);
  if (root.proof != Proof::kNone || root.visits >= kMaxVisits) return true;
  if (limits_.seconds == 0) return false;
  const double seconds = clock_.seconds();
  if (seconds >= limits_.seconds) return true;
  if (limits_.usual_seconds == 0 || root.visits < kVisitsToJudge) return false;
  const double share = static_cast<double>(best_edge(root).visits) / root.visits;
  return root.turn_count == 1 ||
         seconds >= limits_.usual_seconds * time_factor(share, settings_.time_flexibility);
}

uint32_t PuctPlayer::choose(const Node& node) const {
  if (limits_.tries_every_turn && &node == &tree_.root()) {
    if (const auto edge = neglected_edge(node)) return *edge;
  }
  constexpr float kNever = std::numeric_limits<float>::lowest();
  const auto visits = static_cast<float>(1 + node.visits + node.in_flight);
  const float urge =
      std::sqrt(visits) *
      (settings_.exploration + settings_.exploration_growth * portable_log(1 + visits / 1000));
  uint32_t best = node.tried;
  float best_score = kNever;
  for (uint32_t i = 0; i < node.tried; ++i) {
    const Edge& edge = node.first_edge[i];
    const float bonus = (urge * edge.prior - (edge.in_flight > 0 ? kVirtualLoss : 0)) /
                        static_cast<float>(1 + edge.visits + edge.in_flight);
    const float score = edge.proof == Proof::kLoss ? kNever : edge.value + bonus;
    best = score > best_score ? i : best;
    best_score = std::max(score, best_score);
  }
  if (!node.has_untried()) return best;
  const float untried = node.value - settings_.first_play_urgency * std::sqrt(node.tried_prior);
  return untried + urge * node.next_prior > best_score ? node.tried : best;
}

// An unvisited turn comes after every other but a proven loss.
float PuctPlayer::merit(const Edge& edge) const {
  if (edge.proof != Proof::kNone) return 1e6F * edge.value;
  if (edge.visits == 0) return edge.prior - 1e3F;
  return edge.value - settings_.choice_caution / std::sqrt(static_cast<float>(edge.visits));
}

// The node must be held.
Edge PuctPlayer::best_edge(const Node& node) const {
  if (node.proof != Proof::kNone) return proving_edge(node);
  const auto edges = node.edges();
  const auto best =
      std::ranges::max_element(edges, {}, [&](const Edge& each) { return merit(each); });
  if (best != edges.end() && best->proof != Proof::kLoss) return *best;
  Edge untried;
  untried.value = node.network_value;
  untried.turn = likeliest_untried(node);
  untried.push = node.turns()[untried.turn] & kPushMask;
  return untried;
}

RootTurn PuctPlayer::choice() const {
  const auto lock = tree_.hold(tree_.root());
  const Edge edge = best_edge(tree_.root());
  return {tree_.root_turns()[edge.turn], edge, edge.value};
}

Decision PuctPlayer::decide() {
  const Node& root = tree_.root();
  const auto lock = tree_.hold(root);
  const Edge edge = best_edge(root);
  Decision decision;
  decision.turn = tree_.root_turns()[edge.turn];
  decision.proven = root.proof != Proof::kNone;
  decision.value = edge.value;
  decision.simulations = simulations_;
  if (decision.proven) return decision;
  decision.policy.reserve(root.tried);
  for (const Edge& each : root.edges()) {
    if (each.visits == 0 || each.proof == Proof::kLoss) continue;
    decision.policy.push_back({tree_.root_turns()[each.turn],
                               static_cast<float>(each.visits) / static_cast<float>(root.visits)});
  }
  return decision;
}

std::vector<RootTurn> PuctPlayer::ranked_turns() const {
  std::vector ranked{choice()};
  const auto lock = tree_.hold(tree_.root());
  for (const Edge& edge : tree_.root().edges()) {
    if (edge.turn != ranked.front().edge.turn)
      ranked.push_back({tree_.root_turns()[edge.turn], edge});
  }
  const auto standing = [&](const Edge& edge) {
    return std::pair(merit(edge), edge.proof == Proof::kLoss ? edge.turns_to_end : 0);
  };
  std::stable_sort(ranked.begin() + 1, ranked.end(), [&](const RootTurn& a, const RootTurn& b) {
    return standing(a.edge) > standing(b.edge);
  });
  const Position& position = tree_.root().position;
  std::vector<RootTurn> distinct;
  for (RootTurn& each : ranked) {
    const auto is_its_image = [&](const RootTurn& earlier) {
      return are_mirror_images(play(position, earlier.turn), play(position, each.turn));
    };
    if (limits_.root_turns.empty() && std::ranges::any_of(distinct, is_its_image)) continue;
    if (!distinct.empty())
      each.shown_value = std::min(each.edge.value, distinct.back().shown_value);
    distinct.push_back(each);
  }
  return distinct;
}

std::vector<Turn> PuctPlayer::variation(const RootTurn& first) const {
  std::vector<Turn> turns{first.turn};
  std::vector<const Node*> seen{&tree_.root()};
  TurnList scratch;
  for (Edge edge = first.edge; edge.child != nullptr && turns.size() < kLongestVariation;) {
    const Node& node = *edge.child;
    auto lock = tree_.hold(node);
    if (node.tried + node.turn_count == 0 || std::ranges::count(seen, &node) > 0) break;
    edge = best_edge(node);
    lock = {};
    seen.push_back(&node);
    turns.push_back(tree_.turn_of(node, edge, scratch));
  }
  return turns;
}

}  // namespace gipfel
