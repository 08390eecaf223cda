#pragma once

#include <string>
#include <string_view>

#include "core/potentials/any_game.h"

namespace gipfel {

// Holds the game, and answers queries on it. A runner that knows no rules plays on until an engine
// says that the game is over, so the referee also ends games that the rules never would.
class Referee {
 public:
  const AnyGame& game() const { return game_; }

  void start(const Rules& rules) {
    *this = {};
    game_ = AnyGame(rules);
  }
  // Takes the arguments of `position`. After an Error the game is as it was, but queries call it
  // over.
  void set_position(std::string_view arguments);
  // With `max_turns` above 0, a game of that length is drawn.
  std::string response(std::string_view question, int max_turns) const;

 private:
  struct Refusal {
    Colour mover = Colour::kWhite;  // who would move if every turn had been legal
    std::optional<Colour> winner;
  };

  AnyGame game_;
  std::optional<Refusal> refusal_;
};

}  // namespace gipfel
