#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "search/player.h"
#include "search/search_limits.h"

namespace gipfel {

struct OutsideEngineSettings {
  std::vector<std::string> command;  // the program and its arguments; no shell reads them
  std::vector<std::pair<std::string, std::string>> options;
  // `go` is sent only the first of simulations, depth and seconds that is set. `stop` then keeps
  // the time.
  SearchLimits limits;
  double timeout = 60;  // seconds allowed for any reply, beyond the time limit
};

// What an engine says of itself when it shakes hands.
struct EngineInfo {
  std::string id;  // its `id name` and `id version`
  bool has_rules_option = false;
  std::vector<std::string> rules_choices;  // in lower case; none if that option takes any text

  // Returns the value of the `Rules` option that, with the position, conveys these rules, if any
  // does.
  std::optional<std::string> rules_value(const Rules& rules) const;
  // Returns the position that `startpos` means to the engine once it has been told these rules. An
  // engine that cannot be told them starts as in Standard.
  StackPosition start_under(const Rules& rules) const;
};

class EnginePool;

// A UGI engine in other processes, which are kept from game to game. They are told to quit, and
// then killed, once this and all of its players are gone.
class OutsideEngine {
 public:
  // Starts nothing yet. Once `stop` is set, its players throw PlayerFault instead of waiting.
  explicit OutsideEngine(OutsideEngineSettings settings, const StopFlag* stop = nullptr);

  // Makes a player for one game, which holds a process. Its begin_turn() blocks, and throws
  // PlayerFault if the engine fails or has failed to start. Any thread may call this.
  template <GameType G = Gipf>
  std::unique_ptr<Player<G>> make_player();
  // Starts one process and shakes hands, so that a wrong command is an Error before any game.
  EngineInfo probe();

 private:
  std::shared_ptr<EnginePool> pool_;
};

}  // namespace gipfel
