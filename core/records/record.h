#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "core/potentials/any_game.h"

// Games as text: a few `key: value` lines, then the turns in official notation.
namespace gipfel {

// A game with neither potentials nor the pie rule is still written in version 1.
inline constexpr int kRecordVersion = 2;
inline constexpr size_t kMaxRecordTurns = 100'000;
inline constexpr size_t kMaxRecordGames = 100'000;  // in one text
inline constexpr size_t kMaxRecordBytes = 64 << 20;

struct Record {
  AnyGame game;
  ByColour<std::string> players;  // by the pieces that each played after any swap
  std::string note;               // why the game ended, if not by the rules
  bool has_guessed_rules = false;
  std::optional<Colour> awarded = {};  // a win that the position does not show
  bool swapped = false;                // The second player took the opener's side, by the pie rule.

  std::optional<Colour> winner() const { return game.winner() ? game.winner() : awarded; }
  // Such as `White wins: Black resigned`, or `unfinished`.
  std::string result_text() const;
  void lose_on_time(Colour side);
};

// One game of a text, or why it cannot be read.
struct RecordReading {
  Record record;
  std::exception_ptr failure;

  template <typename Parse>
  static RecordReading of(const Parse& parse) {
    try {
      return {parse(), nullptr};
    } catch (const Error&) {
      return {Record(), std::current_exception()};
    }
  }

  // Throws the failure.
  Record& get() {
    if (failure) std::rethrow_exception(failure);
    return record;
  }
};

// A turn that cannot be played. The message gives its line, its number and the reason.
class RecordError : public Error {
 public:
  RecordError(size_t line, const AnyGame& so_far, const std::string& cause);

  Rules rules;
  StackPosition position;  // before the turn
  size_t turns_played;
};

// Ends with a blank line, so records can follow each other in one file.
std::string record_text(const Record& record);

// Every game in `text`: records as Gipfel writes them, turns as people type them, a position,
// Boardspace's SGF or GF1's XML. A game that names no rules is under `rules`, or else those that
// its turns fit. Only a text beyond the limits is an Error.
std::vector<RecordReading> read_each_record(std::string_view text,
                                            const std::optional<Rules>& rules = {});
// The same, but the first game that cannot be read is an Error.
std::vector<Record> parse_records(std::string_view text, const std::optional<Rules>& rules = {});

}  // namespace gipfel
