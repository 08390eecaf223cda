#pragma once

#include "models/onnx/graph_builder.h"

namespace gipfel {

// Returns [batch, kOutputCount].
GraphBuilder::Name add_line_network(GraphBuilder& graph);

}  // namespace gipfel
