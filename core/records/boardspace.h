#pragma once

#include "core/records/record.h"

// Boardspace.net saves a game as SGF whose nodes are the players' clicks, including those that they
// took back.
namespace gipfel {

// Reads each game's main line. It stops once there are more than kMaxRecordGames.
std::vector<RecordReading> read_boardspace(std::string_view text);

}  // namespace gipfel
