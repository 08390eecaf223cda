#pragma once

#include <memory>

#include "models/line/int8_kernels.h"
#include "models/network/evaluator.h"

namespace gipfel {

// Returns the fastest kernel, unless the variable GIPFEL_KERNEL names another, for comparing
// speeds.
Int8Kernel default_int8_kernel();

// Runs a `line` model in int8, with the same results on every CPU and at every batch size.
std::shared_ptr<const Evaluator> make_int8_evaluator(
    const Model& model, const Int8Kernel& kernel = default_int8_kernel());

}  // namespace gipfel
