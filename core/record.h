#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/game.h"

// Games as text: a few `key: value` lines, then the turns in official notation.
namespace gipfel {

inline constexpr int kRecordVersion = 1;
inline constexpr size_t kMaxRecordTurns = 100'000;

struct Record {
  Game game;
  ByColour<std::string> players;
  std::string note;  // why the game ended, if not by the rules
};

// Ends with a blank line, so records can follow each other in one file.
std::string record_text(const Record& record);

// Every record in `text`. Bare turns with no header are one game under `rules`. Forced takes may
// be left out. An Error starts with the line's number.
std::vector<Record> parse_records(std::string_view text, const Rules& rules = {});

}  // namespace gipfel
