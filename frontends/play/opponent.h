#pragma once

#include <optional>
#include <string>

#include "frontends/play/play.h"
#include "models/playing_model.h"

namespace gipfel {

// The opponent plays the computer's side of a game in the terminal.
class Opponent {
 public:
  Opponent(PlayOptions options, bool with_potentials);

  const std::string& name() const { return name_; }
  // Returns false for a model that was not trained under these rules.
  bool knows(const Rules& rules) const;
  // The same game and seed give the same turn, also after an undo or in a resumed game.
  StackTurn choose(const AnyGame& game);

 private:
  std::string name_;
  std::optional<PlayingModel> model_;  // none if the searcher uses no network
  SearchRequest request_;
  std::unique_ptr<Searcher> searcher_;
};

}  // namespace gipfel
