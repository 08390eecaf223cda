#pragma once

#include "selfplay/game_codec.h"
#include "selfplay/game_threads.h"

// What the coordinator, rank 0, and its workers tell each other. Nothing here is stored, and all
// ranks run one version of the program. Each message starts with its MessageType.
namespace gipfel {

enum class MessageType : uint8_t {
  // These go to a worker.
  kNetwork,    // its number, and its network_bytes
  kForget,     // a network's number
  kSeries,     // its number and pacing; contenders and plans belong to the latest one
  kContender,  // its number, its network's (0 for none), and its settings as YAML
  kPlans,
  kEnd,
  kQuit,
  // These go to the coordinator.
  kHello,    // the program's version, and the number of threads
  kGames,    // the series' number, then the games
  kFailure,  // the cause
  kGoodbye,
};

inline std::string begin_message(MessageType type) { return {static_cast<char>(type)}; }
inline MessageType get_message_type(ByteReader& reader) {
  return static_cast<MessageType>(reader.get<uint8_t>());
}

void put_plan(std::string& out, const NumberedPlan& game,
              const std::function<uint64_t(const Contender*)>& number_of);
NumberedPlan get_plan(ByteReader& reader,
                      const std::function<const Contender*(uint64_t)>& contender);

}  // namespace gipfel
