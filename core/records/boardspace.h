#pragma once

#include "core/records/record.h"

// Games saved by Boardspace.net: SGF whose nodes are a player's clicks, second thoughts included.
namespace gipfel {

// Each game's main line. It stops once there are more than kMaxRecordGames.
std::vector<RecordReading> read_boardspace(std::string_view text);

}  // namespace gipfel
