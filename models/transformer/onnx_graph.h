#pragma once

#include "models/onnx/graph_builder.h"

namespace gipfel {

// Returns [batch, kOutputCount].
GraphBuilder::Name add_transformer(GraphBuilder& graph);

}  // namespace gipfel
