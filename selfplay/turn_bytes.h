#pragma once

#include "base/bytes.h"
#include "selfplay/game_runner.h"

// A turn in one byte, or a few more if it takes pieces.
namespace gipfel {

inline constexpr uint8_t kTurnPushBits = 63;
inline constexpr uint8_t kTurnGipfBit = 64;
inline constexpr uint8_t kTurnTakesBit = 128;

inline void put_turn(std::string& out, Turn turn) {
  put<uint8_t>(out, static_cast<uint8_t>(turn.push()) | (turn.enters_gipf() ? kTurnGipfBit : 0) |
                        (turn.takes() ? kTurnTakesBit : 0));
  if (!turn.takes()) return;
  put_varint(out, turn.taken_before());
  put_varint(out, turn.taken_after());
}

// A game's turns, each but the random opening's followed by its decision.
inline void put_turns(std::string& out, const PlayedGame& played,
                      void (*put_decision)(std::string&, const Decision&)) {
  put_varint(out, played.opening_turns());
  put_varint(out, played.game.turns().size());
  for (size_t i = 0; i < played.game.turns().size(); ++i) {
    put_turn(out, played.game.turns()[i]);
    if (i >= played.opening_turns())
      put_decision(out, played.decisions[i - played.opening_turns()]);
  }
}

// It need not be legal.
inline Turn get_unchecked_turn(ByteReader& reader) {
  const auto code = reader.get<uint8_t>();
  if ((code & kTurnPushBits) > kPushCount) throw Error("it holds an illegal turn");
  const Bitboard before = (code & kTurnTakesBit) != 0 ? reader.varint() & kAllSpots : 0;
  const Bitboard after = (code & kTurnTakesBit) != 0 ? reader.varint() & kAllSpots : 0;
  return {before, static_cast<Push>(code & kTurnPushBits), (code & kTurnGipfBit) != 0, after};
}

}  // namespace gipfel
