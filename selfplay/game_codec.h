#pragma once

#include "base/bytes.h"
#include "selfplay/game_runner.h"

namespace gipfel {

// A played game as bytes.
enum class GameEncoding : uint8_t {
  kShard,  // Values and policies are rounded, and reading checks that every turn is legal.
  kExact,  // Between ranks, with the times and any fault.
};

void put_game(std::string& out, const PlayedGame& played, GameEncoding encoding);

// Hears of each decision in a shard before its turn is played: the game so far, the legal turns,
// and the index among those of each turn of the policy.
using OnDecision =
    std::function<void(const PlayedGame&, const TurnList&, std::span<const uint32_t>)>;
PlayedGame get_game(ByteReader& reader, GameEncoding encoding, const OnDecision& on_decision = {});

}  // namespace gipfel
