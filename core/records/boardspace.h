#pragma once

#include "core/records/record.h"

// Games saved by Boardspace.net: SGF whose nodes are a player's clicks, second thoughts included.
namespace gipfel {

bool is_sgf(std::string_view text);

// The first game's main line.
Record parse_boardspace(std::string_view text);

}  // namespace gipfel
