#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "search/player.h"

namespace gipfel {

struct OutsideEngineSettings {
  std::vector<std::string> command;  // the program and its arguments; no shell reads them
  std::vector<std::pair<std::string, std::string>> options;
  // The limits of `go`. Zero leaves one out, and at least one is needed.
  int64_t nodes = 0;
  int depth = 0;
  double seconds = 0;
  double timeout = 60;  // seconds allowed for any reply, beyond `seconds`
};

class EnginePool;

// A UGI engine in other processes, which are kept from game to game. They are told to quit, and
// then killed, once this and all of its players are gone.
class OutsideEngine {
 public:
  // Starts nothing yet. Once `stop` is set, its players throw PlayerFault instead of waiting.
  explicit OutsideEngine(OutsideEngineSettings settings, const StopFlag* stop = nullptr);

  // A player for one game, which holds a process from its first turn on. Its begin_turn() blocks,
  // and throws PlayerFault if the engine fails. Any thread may call this.
  std::unique_ptr<Player> make_player();
  // Starts one process and shakes hands, so that a wrong command is an Error before any game.
  void probe();

 private:
  std::shared_ptr<EnginePool> pool_;
};

}  // namespace gipfel
