#pragma once

#include <cstdint>

namespace gipfel {

// A number that changes only when the games of `classic`, Gumbel or PUCT over int8 inference do.
// It is the same on every CPU, so a speed-up can prove that it changed nothing else.
uint64_t search_signature();
// This is the part of it that the models of 0.1.0 and 0.2.0 depend on.
uint64_t signature_without_quick_network();

}  // namespace gipfel
