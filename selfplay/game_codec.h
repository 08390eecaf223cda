#pragma once

#include "base/bytes.h"
#include "selfplay/game_runner.h"

namespace gipfel {

// The two ways in which a played game is encoded as bytes.
enum class GameEncoding : uint8_t {
  kShard,  // Values and policies are rounded, and reading checks that every turn is legal.
  kExact,  // Ranks exchange this form, which keeps the times and any fault.
};

void put_game(std::string& out, const PlayedGame& played, GameEncoding encoding);

// Receives the game so far and the legal turns, before each turn of a shard is played. It is not
// called for games with potentials.
using OnDecision = std::function<void(const PlayedGame&, const TurnList&)>;
PlayedGame get_game(ByteReader& reader, GameEncoding encoding, const OnDecision& on_decision = {});

// These encode a plan's opening, which ranks send to each other.
void put_opening(std::string& out, std::span<const StackTurn> turns);
std::vector<StackTurn> get_opening(ByteReader& reader);

}  // namespace gipfel
