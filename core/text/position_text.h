#pragma once

#include "core/rules.h"
#include "core/text/board_text.h"

namespace gipfel {

// Such as `t3y1`, or `-`.
std::string hand_text(const Hand& hand);

// Such as `B..W/...../....../W.....B/....../...../B..W w 12 12 -`. The hands follow, if either
// holds anything.
std::string position_text(const StackPosition& position);
// Throws an Error that says which field is wrong and why.
StackPosition parse_stack_position(std::string_view text, const Rules& rules = {});
// The same, where potentials are an Error.
Position parse_position(std::string_view text, const Rules& rules = {});

}  // namespace gipfel
