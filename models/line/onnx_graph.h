#pragma once

#include "models/onnx/graph_builder.h"

namespace gipfel {

// Returns, for each position, the value, every move feature's weight, and every action's logit.
GraphBuilder::Name add_line_network(GraphBuilder& graph);

}  // namespace gipfel
