#pragma once

#include <cstddef>
#include <functional>

namespace gipfel {

using LoopBody = std::function<void(size_t)>;

// Runs the body for each number below the count, on whichever threads it has, and returns when all
// are done. It throws what a body threw.
using ParallelFor = std::function<void(size_t count, const LoopBody& body)>;

inline void on_this_thread(size_t count, const LoopBody& body) {
  for (size_t i = 0; i < count; ++i) body(i);
}

}  // namespace gipfel
