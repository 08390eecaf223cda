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
PlayedGame get_game(ByteReader& reader, GameEncoding encoding);

}  // namespace gipfel
