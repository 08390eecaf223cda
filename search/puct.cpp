#include "search/puct.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "base/settings.h"

namespace gipfel {
namespace {

constexpr uint32_t kMaxVisits = 2'000'000'000;
constexpr int kMaxSimulationsWithoutLeaf = 100'000;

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
  schema.number("tree_megabytes", tree_megabytes, {1, 32768},
                "A search ends when its tree is this large.");
}

void PuctPlayer::begin_turn(const Game& game, Random& /*random*/) {
  clock_.lap();
  if (limits_.seconds > 0) tree_.reserve(static_cast<size_t>(settings_.tree_megabytes) << 20);
  root_leaf_ = tree_.reset(game);
}

Leaf* PuctPlayer::next_leaf() {
  if (root_leaf_ != nullptr) return std::exchange(root_leaf_, nullptr);
  if (tree_.awaits_evaluation()) tree_.finish(settings_.policy_temperature);
  for (int without_leaf = 0; !is_done(); ++without_leaf) {
    // Only repetitions are left to visit, and the caller gets no chance to stop this loop.
    if (without_leaf == kMaxSimulationsWithoutLeaf) break;
    Leaf* const leaf = tree_.simulate([&](const Node& node, size_t) { return choose(node); });
    if (leaf != nullptr) return leaf;
  }
  return nullptr;
}

bool PuctPlayer::is_done() const {
  const Node& root = tree_.root();
  return root.proof != Proof::kNone || root.visits >= kMaxVisits ||
         (limits_.simulations > 0 && root.visits >= limits_.simulations) ||
         (limits_.seconds > 0 && clock_.seconds() >= limits_.seconds) ||
         tree_.bytes_used() >> 20 >= static_cast<size_t>(settings_.tree_megabytes);
}

uint32_t PuctPlayer::choose(const Node& node) const {
  if (node.tried == 0) return 0;
  const auto edges = tree_.edges(node);
  const auto visits = static_cast<float>(node.visits + 1);
  const float urge =
      std::sqrt(visits) *
      (settings_.exploration + settings_.exploration_growth * portable_log(1 + visits / 1000));
  uint32_t best = node.tried;
  float best_score = std::numeric_limits<float>::lowest();
  float value_sum = node.network_value;
  for (uint32_t i = 0; i < node.tried; ++i) {
    const Edge& edge = edges[i];
    const auto edge_visits = static_cast<float>(edge.visits);
    value_sum += edge.value * edge_visits;
    const float score = edge.value + urge * edge.prior / (1 + edge_visits);
    if (score > best_score && edge.proof != Proof::kLoss) {
      best = i;
      best_score = score;
    }
  }
  if (node.tried == node.edge_count) return best;
  const float untried =
      value_sum / visits - settings_.first_play_urgency * std::sqrt(node.tried_prior);
  return untried + urge * edges[node.tried].prior > best_score ? node.tried : best;
}

const Edge& PuctPlayer::best_edge(const Node& node) const {
  if (node.proof != Proof::kNone) return tree_.proving_edge(node);
  return *std::ranges::max_element(tree_.edges(node), {}, [](const Edge& edge) {
    return std::tuple(edge.proof != Proof::kLoss, edge.visits, edge.value, edge.prior);
  });
}

Decision PuctPlayer::decide() {
  const Node& root = tree_.root();
  const Edge& edge = best_edge(root);
  Decision decision;
  decision.turn = edge.turn;
  decision.proven = root.proof != Proof::kNone;
  decision.value = edge.visits > 0 || decision.proven ? edge.value : root.network_value;
  decision.simulations = root.visits;
  return decision;
}

std::vector<Turn> PuctPlayer::principal_variation() const {
  std::vector<Turn> turns;
  for (const Node* node = &tree_.root(); node->edge_count > 0;) {
    const Edge& edge = best_edge(*node);
    turns.push_back(edge.turn);
    if (edge.child == 0) break;
    node = &tree_.child(edge);
  }
  return turns;
}

}  // namespace gipfel
