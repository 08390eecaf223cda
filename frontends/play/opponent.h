#pragma once

#include <memory>
#include <string>
#include <vector>

#include "frontends/play/play.h"
#include "search/player.h"

namespace gipfel {

// The computer's side of a game in the terminal.
class Opponent {
 public:
  explicit Opponent(const PlayOptions& options);

  const std::string& name() const { return name_; }
  // False for a model that was not trained under these rules.
  bool knows(const Rules& rules) const;
  // The same game and seed give the same turn, also after an undo or in a resumed game.
  Turn choose(const Game& game);

 private:
  uint64_t seed_;
  std::string name_;
  std::unique_ptr<Player> player_;
  std::shared_ptr<const Evaluator> evaluator_;
  std::vector<std::string> learned_rules_;
};

}  // namespace gipfel
