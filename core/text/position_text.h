#pragma once

#include "core/rules.h"
#include "core/text/board_text.h"

namespace gipfel {

// Returns text such as `t3y1`, or `-` for an empty hand.
std::string hand_text(const Hand& hand);

// Returns text such as `B..W/...../....../W.....B/....../...../B..W w 12 12 -`. The hands follow,
// if either holds anything.
std::string position_text(const StackPosition& position);
// Throws an Error that says which field is wrong and why.
StackPosition parse_stack_position(std::string_view text, const Rules& rules = {});
// Parses as parse_stack_position does, but throws an Error for a position with potentials.
Position parse_position(std::string_view text, const Rules& rules = {});

// Returns what seems to be a position in a typed line, without any label, quotes or comment. It is
// empty if there is none, or if a turn comes first.
std::string_view find_position_text(std::string_view line);

}  // namespace gipfel
