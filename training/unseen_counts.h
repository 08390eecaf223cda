#pragma once

#include <set>

#include "models/network/weights.h"

namespace gipfel {

// Training does not touch the rows of counts that it never meets, such as 19 pieces, and a handicap
// would then ruin the model's play. So such a row takes the weights of the nearest count that was
// met.

// Returns the counters' rows that the model has never met: all of them if its weights are random,
// and otherwise those that do not differ from their neighbours.
std::set<int> unseen_counts(const Model& model, bool is_random);

// Fills those of the rows `unseen` that have no second moment in Adam's `squares`.
void fill_unseen_counts(Model& model, const std::set<int>& unseen, const Tensors& squares);

}  // namespace gipfel
