#pragma once

#include "models/network/weights.h"

namespace gipfel {

// Training leaves the rows of counts that it never met, such as 19 pieces, with their random first
// weights, and a handicap would then ruin the model's play. This gives each such row the weights of
// the nearest count that was met. `squares` are Adam's second moments since the random weights.
void fill_unseen_counts(Model& model, const Tensors& squares);

}  // namespace gipfel
