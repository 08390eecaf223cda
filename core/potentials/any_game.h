#pragma once

#include <variant>

#include "core/potentials/stack_game.h"

namespace gipfel {

// A game of either type, for code that is not on the search's path. It gives positions and turns
// in the form with potentials, which the base game's fit as well.
class AnyGame {
 public:
  explicit AnyGame(const Rules& rules = {}) : AnyGame(rules, Potentials::start(rules)) {}
  // It has potentials if the rules or the start do.
  AnyGame(const Rules& rules, const StackPosition& start);
  template <GameType G>
  AnyGame(GameOf<G> game) : game_(std::move(game)) {}

  // Calls `work` with the GameOf that it is.
  decltype(auto) visit(const auto& work) const { return std::visit(work, game_); }
  bool has_potentials() const { return std::holds_alternative<StackGame>(game_); }
  // It must be of that type.
  template <GameType G>
  const GameOf<G>& as() const {
    return std::get<GameOf<G>>(game_);
  }

  const Rules& rules() const;
  // In turns.
  size_t length() const;
  std::optional<Colour> winner() const;
  // Before that turn, counted from 0.
  StackPosition position(size_t turn) const;
  StackPosition position() const { return position(length()); }
  Colour mover(size_t turn) const;
  Colour mover() const { return mover(length()); }
  StackTurn turn(size_t number) const;
  std::vector<StackTurn> turns() const;
  // One for each position that the mover can reach, in the order of the type's TurnList.
  std::vector<StackTurn> legal_turns() const;

  // The turn must be legal.
  void play(const StackTurn& turn);
  // There must be a turn to take back.
  void undo();

 private:
  std::variant<Game, StackGame> game_;
};

}  // namespace gipfel
