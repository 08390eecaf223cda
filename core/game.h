#pragma once

#include "core/game_type.h"

namespace gipfel {

// These wrappers let GameOf call the free `winner` and `play`, which its own members hide.
auto winner_under(const Rules& rules, const auto& position) { return winner(rules, position); }
auto position_after(const auto& position, const auto& turn) { return play(position, turn); }

// A game holds its rules, and every position and turn so far.
template <GameType G>
class GameOf {
 public:
  using Type = G;

  explicit GameOf(const Rules& rules = {}) : GameOf(rules, G::start(rules)) {}
  GameOf(const Rules& rules, const G::Position& start) : rules_(rules), positions_{start} {}

  const Rules& rules() const { return rules_; }
  const G::Position& position() const { return positions_.back(); }
  // The positions run from the start to the present, so there is one more than there are turns.
  std::span<const typename G::Position> positions() const { return positions_; }
  std::span<const typename G::Turn> turns() const { return turns_; }
  std::optional<Colour> winner() const { return winner_under(rules_, position()); }

  // The turn must be legal.
  void play(G::Turn turn) {
    positions_.push_back(position_after(position(), turn));
    turns_.push_back(turn);
  }

  // There must be a turn to take back.
  void undo() {
    positions_.pop_back();
    turns_.pop_back();
  }

 private:
  Rules rules_;
  std::vector<typename G::Position> positions_;
  std::vector<typename G::Turn> turns_;
};

using Game = GameOf<Gipf>;

}  // namespace gipfel
