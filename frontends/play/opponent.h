#pragma once

#include <optional>
#include <string>

#include "frontends/play/play.h"
#include "models/playing_model.h"
#include "search/mcts/any_search.h"

namespace gipfel {

// The computer's side of a game in the terminal.
class Opponent {
 public:
  Opponent(const PlayOptions& options, bool with_potentials);

  const std::string& name() const { return name_; }
  // False for a model that was not trained under these rules.
  bool knows(const Rules& rules) const;
  // The same game and seed give the same turn, also after an undo or in a resumed game.
  StackTurn choose(const AnyGame& game);

 private:
  uint64_t seed_;
  std::string name_;
  SearchLimits limits_;
  int classic_depth_ = 0;
  std::optional<PlayingModel> model_;  // none for classic
  AnySearch search_{PuctSettings()};
};

}  // namespace gipfel
