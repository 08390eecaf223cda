#pragma once

#include "base/bytes.h"
#include "selfplay/game_workers.h"

// What the lead, rank 0, and its followers tell each other. Nothing here is stored, and all ranks
// run one version of the program. Each message starts with its Subject.
namespace gipfel {

enum class Subject : uint8_t {
  // To a follower.
  kNetwork,    // its number, inference and device, and a model file
  kForget,     // a network's number
  kSeries,     // its number and pacing; contenders and plans belong to the latest one
  kContender,  // its number, its network's (0 for none), and its settings as YAML
  kPlans,
  kEnd,
  kQuit,
  // To the lead.
  kHello,    // the program's version, and the number of threads
  kGames,    // the series' number, then the games
  kFailure,  // the cause
  kGoodbye,
};

inline std::string message(Subject subject) { return {static_cast<char>(subject)}; }
inline Subject get_subject(ByteReader& reader) {
  return static_cast<Subject>(reader.get<uint8_t>());
}

void put_plan(std::string& out, const NumberedPlan& game,
              const std::function<uint64_t(const Contender*)>& number_of);
NumberedPlan get_plan(ByteReader& reader,
                      const std::function<const Contender*(uint64_t)>& contender);

// Unlike a shard, this loses nothing.
void put_played_game(std::string& out, const PlayedGame& played);
PlayedGame get_played_game(ByteReader& reader, const GameSeries& series);

}  // namespace gipfel
