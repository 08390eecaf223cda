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

// Hears of each decision in a shard before its turn is played, in games without potentials: the
// game so far, and the legal turns.
using OnDecision = std::function<void(const PlayedGame&, const TurnList&)>;
PlayedGame get_game(ByteReader& reader, GameEncoding encoding, const OnDecision& on_decision = {});

// A plan's opening, between ranks.
void put_opening(std::string& out, std::span<const StackTurn> turns);
std::vector<StackTurn> get_opening(ByteReader& reader);

}  // namespace gipfel
