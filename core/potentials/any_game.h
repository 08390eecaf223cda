#pragma once

#include <variant>

#include "core/potentials/stack_game.h"

namespace gipfel {

// This holds a game of either type, for code outside the search's hot path. It gives positions and
// turns in the types with potentials, which can represent the base game's too.
class AnyGame {
 public:
  explicit AnyGame(const Rules& rules = {}) : AnyGame(rules, Potentials::start(rules)) {}
  // The game has potentials if the rules or the start position do.
  AnyGame(const Rules& rules, const StackPosition& start);
  template <GameType G>
  AnyGame(GameOf<G> game) : game_(std::move(game)) {}

  // Calls `work` with the GameOf that this holds.
  decltype(auto) visit(const auto& work) const { return std::visit(work, game_); }
  bool has_potentials() const { return std::holds_alternative<StackGame>(game_); }
  // The game must be of type G.
  template <GameType G>
  const GameOf<G>& as() const {
    return std::get<GameOf<G>>(game_);
  }

  const Rules& rules() const;
  // Returns the number of turns played.
  size_t length() const;
  std::optional<Colour> winner() const;
  // Returns the position before that turn, counted from 0.
  StackPosition position(size_t turn) const;
  StackPosition position() const { return position(length()); }
  Colour mover(size_t turn) const;
  Colour mover() const { return mover(length()); }
  StackTurn turn(size_t number) const;
  std::vector<StackTurn> turns() const;
  // Returns one turn for each position that the mover can reach, in the order of its TurnList.
  std::vector<StackTurn> legal_turns() const;

  // The turn must be legal.
  void play(const StackTurn& turn);
  // There must be a turn to take back.
  void undo();

 private:
  std::variant<Game, StackGame> game_;
};

}  // namespace gipfel
