#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "core/potentials/any_game.h"

// A record is a game as text: a few `key: value` lines, then the turns in official notation.
namespace gipfel {

inline constexpr std::string_view kRecordVersionKey = "gipfel-record";
// A game with neither potentials nor the pie rule is still written in version 1.
inline constexpr int kRecordVersion = 2;
inline constexpr size_t kMaxRecordTurns = 100'000;
inline constexpr size_t kMaxRecordGames = 100'000;  // the most games in one text
inline constexpr size_t kMaxRecordBytes = 64 << 20;

struct Record {
  AnyGame game;
  ByColour<std::string> players;  // indexed by the colour that each played, after any swap
  std::string note;               // why the game ended, if not by the rules
  bool has_guessed_rules = false;
  std::optional<Colour> awarded = {};  // a win that the position does not show
  bool swapped = false;                // The second player took the opener's side, by the pie rule.

  std::optional<Colour> winner() const { return game.winner() ? game.winner() : awarded; }
  // Returns the index in `players` of whoever made that turn. After a swap, the first turn's maker
  // has the other colour.
  Colour player_of(size_t turn) const {
    return swapped && turn == 0 ? opponent(game.mover(0)) : game.mover(turn);
  }
  // Returns text such as `White wins: Black resigned`, or `unfinished`.
  std::string result_text() const;
  void resign(Colour side);
  void lose_on_time(Colour side);
};

// A reading holds one game of a text, or the reason why it cannot be read.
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

  // Returns the record, or throws the Error that reading it gave.
  Record& get() {
    if (failure) std::rethrow_exception(failure);
    return record;
  }
};

// This Error is for a turn that cannot be played. It gives the turn's line and number, and the
// reason.
class RecordError : public Error {
 public:
  RecordError(size_t line, const AnyGame& so_far, const std::string& cause);

  Rules rules;
  StackPosition position;  // the position before the turn
  size_t turns_played;
};

// The text ends with a blank line, so records can follow each other in one file.
std::string record_text(const Record& record);

// Reads every game in `text`, which may hold Gipfel's records, turns as people type them, a
// position, Boardspace's SGF or GF1's XML. A game that names no rules is played under `rules`, or
// else under those that its turns fit. Throws an Error only for binary data, or a text beyond the
// limits.
std::vector<RecordReading> read_each_record(std::string_view text,
                                            const std::optional<Rules>& rules = {});
// Reads as read_each_record does, but throws an Error for the first game that cannot be read.
std::vector<Record> parse_records(std::string_view text, const std::optional<Rules>& rules = {});

}  // namespace gipfel
