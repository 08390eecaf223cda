#pragma once

#include "core/potentials/stack_encoding.h"
#include "core/symmetry.h"

namespace gipfel {

StackPosition transformed(const StackPosition& position, Symmetry symmetry);
void transform_actions(std::span<StackActionEncoding> encodings, Symmetry symmetry);
// This needs the position before the turn, since a take numbers covered pieces in the board's
// order.
StackTurn transformed(StackPosition position, const StackTurn& turn, Symmetry symmetry);

}  // namespace gipfel
