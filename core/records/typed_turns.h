#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/potentials/any_game.h"
#include "core/records/typed_text.h"

// This file reads a game's turns as people type them: numbered or not, spaced in any way, and with
// comments.
namespace gipfel {

class TypedTurns {
 public:
  // These are words on how the game ended, for read_ending.
  struct EndingText {
    std::string text;
    size_t line = 0;
  };

  // A word that is no part of a turn is kept, for play() to refuse at its place in the game.
  void add_line(std::string_view line, size_t number);
  // Returns whether the line holds turns, rather than a title or a result.
  bool starts_with_turn(std::string_view line) const;
  // Returns the first spot that the line names outside comments, or an empty string.
  std::string spot_in(std::string_view line) const;
  // Makes any turn after this line an error, if there are turns before it.
  void end_game(size_t line);
  // Keeps a result, and ends the game there.
  void add_ending(std::string_view text, size_t line);

  const TypedComments& comments() const { return comments_; }
  const std::vector<EndingText>& endings() const { return endings_; }
  bool empty() const { return steps_.empty(); }
  // Returns the number of turns, but for a last one that only takes.
  size_t count_moves() const;
  // Returns whether a move number stands before any turn but the first.
  bool numbers_a_later_turn() const;
  bool starts_with_gipf() const;
  bool enters_potentials() const;
  // Throws a RecordError at the first turn that is not legal.
  void play(AnyGame& game) const;

 private:
  // A gap says how a step is set off from the one before it.
  enum class Gap : uint8_t { kJoined, kSpace, kNewTurn };
  // A label is what is written in front of a step.
  struct Label {
    std::optional<int64_t> number;
    std::optional<Colour> side;
    size_t ending_line = 0;  // where the game was said to be over
  };
  struct Part {
    std::string text;
    Gap gap = Gap::kNewTurn;
    size_t line = 0;
    Label label;

    // Returns whether the step is neither a take nor an extra push.
    bool is_move() const { return (text.front() | 32) != 'x' && text.front() != '+'; }
  };

  void read_filler(const std::string& word, bool starts_line, size_t line);
  size_t play_turn(AnyGame& game, size_t first) const;

  std::vector<Part> steps_;
  std::vector<EndingText> endings_;
  TypedComments comments_;
  Gap gap_ = Gap::kNewTurn;
  Label label_;
};

}  // namespace gipfel
