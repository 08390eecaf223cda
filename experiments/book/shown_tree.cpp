#include "experiments/book/shown_tree.h"

#include <algorithm>
#include <map>
#include <set>

namespace gipfel {

std::vector<ShownPosition> shown_tree(const PositionGraph& graph, const std::vector<double>& values,
                                      size_t boards) {
  std::vector<ShownPosition> shown;
  if (values.empty()) return shown;
  // Positions wait by cost: 0 for the main line, 1 for other first turns, and then a turn's rank.
  std::multimap<size_t, ShownPosition> waiting{{0, {0, 0, graph.game(0), true}}};
  std::set<size_t> seen;
  while (!waiting.empty() && (shown.size() < boards || waiting.begin()->first <= 1)) {
    const auto [cost, next] = *waiting.begin();
    waiting.erase(waiting.begin());
    if (!seen.insert(next.node).second) continue;
    auto branches = graph.branches(next.node, next.game.position());
    const double sign = next.game.mover() == Colour::kWhite ? -1 : 1;
    std::ranges::stable_sort(branches, {},
                             [&](const auto& branch) { return sign * values[branch.node]; });
    for (size_t rank = 0; rank < branches.size(); ++rank) {
      ShownPosition child{branches[rank].node, shown.size(), next.game,
                          next.is_main_line && rank == 0};
      child.game.play(branches[rank].turn);
      const size_t beside_main_line = shown.empty() ? 1 : cost + 1 + rank;
      const size_t child_cost = child.is_main_line ? 0 : beside_main_line;
      waiting.emplace(child_cost, std::move(child));
    }
    shown.push_back(next);
  }
  return shown;
}

}  // namespace gipfel
