#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "core/game.h"

// Games as text: a few `key: value` lines, then the turns in official notation.
namespace gipfel {

inline constexpr int kRecordVersion = 1;
inline constexpr size_t kMaxRecordTurns = 100'000;

struct Record {
  Game game;
  ByColour<std::string> players;
  std::string note;  // why the game ended, if not by the rules
  bool has_guessed_rules = false;
};

// A turn that cannot be played. The message gives its line, its number and the reason.
class RecordError : public Error {
 public:
  RecordError(size_t line, const Game& so_far, const std::string& cause);

  Rules rules;
  Position position;  // before the turn
  size_t turns_played;
};

// Ends with a blank line, so records can follow each other in one file.
std::string record_text(const Record& record);

// Every game in `text`: records as Gipfel writes them, turns as people type them, a position, or
// Boardspace SGF. A game that names no rules is under `rules`, or else those that its turns fit.
std::vector<Record> parse_records(std::string_view text, const std::optional<Rules>& rules = {});

}  // namespace gipfel
