#pragma once

#include "experiments/book/position_graph.h"

namespace gipfel {

struct ShownPosition {
  size_t node = 0;
  size_t parent = 0;  // its place among the shown ones, which is an earlier one
  AnyGame game;
  bool is_main_line = false;
};

// Returns the nodes that a report shows, each once: the start, the main line, the first turns, and
// then the lines closest to the best turns, until there are `boards`. Of two turns from one
// position, the better comes first.
std::vector<ShownPosition> shown_tree(const PositionGraph& graph, const std::vector<double>& values,
                                      size_t boards);

}  // namespace gipfel
