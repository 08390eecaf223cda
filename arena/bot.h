#pragma once

#include "models/outside/named_function.h"
#include "selfplay/game_runner.h"

// A bot is a player that is one function of the host program.
namespace gipfel {

// Turns are in official notation, and may leave out forced takes.
struct BotAnswer {
  std::string turn;
  std::optional<double> value = {};  // for the mover, from -1 to 1
  // Weights of any scale, such as visits. With none, the whole policy is on `turn`.
  std::vector<std::pair<std::string, double>> policy = {};
};

struct Bot {
  std::function<BotAnswer(const AnyGame&)> answer;  // Several threads may call it at once.
  uint32_t checksum = 0;                            // A run resumes only if this is unchanged.
};

using NamedBot = Named<Bot>;

// The players throw an Error for an illegal answer, which stops the games. Under the pie rule they
// judge by their values. A bot that gives none opens as it likes, and never swaps.
Contender bot_contender(const std::string& name);

}  // namespace gipfel
