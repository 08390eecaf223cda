#include "search/mcts/node.h"

#include <algorithm>
#include <limits>

namespace gipfel {

const Edge& proving_edge(const Node& node) {
  return *std::ranges::max_element(node.edges(), {}, [&](const Edge& edge) {
    if (edge.proof != node.proof) return std::numeric_limits<int>::min();
    return node.proof == Proof::kWin ? -edge.turns_to_end : +edge.turns_to_end;
  });
}

void take_proof(Node& node, Edge& edge, Proof of_child, uint16_t childs_turns_to_end) {
  const bool wins = of_child == Proof::kLoss;
  edge.proof = wins ? Proof::kWin : Proof::kLoss;
  edge.value = wins ? 1 : -1;
  edge.turns_to_end = childs_turns_to_end + 1;
  const auto loses = [](const Edge& each) { return each.proof == Proof::kLoss; };
  if (!wins && (node.has_untried() || !std::ranges::all_of(node.edges(), loses))) return;
  node.proof = edge.proof;
  node.value = edge.value;
  node.turns_to_end = proving_edge(node).turns_to_end;
}

}  // namespace gipfel
