#pragma once

#include "core/potentials/stack_encoding.h"
#include "core/symmetry.h"

namespace gipfel {

StackPosition transformed(const StackPosition& position, Symmetry symmetry);
void transform_actions(std::span<StackActionEncoding> encodings, Symmetry symmetry);
// A take counts covered pieces in the board's order, so this needs the position that it is from.
StackTurn transformed(StackPosition position, const StackTurn& turn, Symmetry symmetry);

}  // namespace gipfel
