#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/rows.h"

namespace gipfel {

// A game so far: its rules, and every position and turn.
class Game {
 public:
  explicit Game(const Rules& rules = {}) : Game(rules, rules.start()) {}
  Game(const Rules& rules, const Position& start) : rules_(rules), positions_{start} {}

  const Rules& rules() const { return rules_; }
  const Position& position() const { return positions_.back(); }
  // From the start to the present; one more than there are turns.
  std::span<const Position> positions() const { return positions_; }
  std::span<const Turn> turns() const { return turns_; }
  std::optional<Colour> winner() const { return gipfel::winner(rules_, position()); }

  // The turn must be legal.
  void play(Turn turn) {
    positions_.push_back(gipfel::play(position(), turn));
    turns_.push_back(turn);
  }

  // There must be a turn to take back.
  void undo() {
    positions_.pop_back();
    turns_.pop_back();
  }

 private:
  Rules rules_;
  std::vector<Position> positions_;
  std::vector<Turn> turns_;
};

}  // namespace gipfel
