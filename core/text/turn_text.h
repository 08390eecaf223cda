#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules.h"
#include "core/turn.h"

namespace gipfel {

// The notation leaves the dot out when the piece enters on an empty spot.
enum class Dots : uint8_t { kWhereNeeded, kAlways };

// The official notation of a legal turn, such as `xe7,e8;c7-e7`.
std::string turn_text(const Position& position, Turn turn, Dots dots = Dots::kWhereNeeded);
// Of turns that follow each other from `position`.
std::vector<std::string> turn_texts(Position position, std::span<const Turn> turns);

// People and game records may leave out a take that offers no choice; the engine protocol may not.
enum class ForcedTakes : uint8_t { kMustBeWritten, kMayBeLeftOut };

inline constexpr size_t kMaxTurnTextLength = 512;

// The legal turn that `text` spells, in either letter case. The Error for any other text says why
// the turn is illegal, or lists the choices if it is ambiguous.
Turn parse_turn(const Rules& rules, const Position& position, std::string_view text,
                ForcedTakes forced = ForcedTakes::kMustBeWritten);

}  // namespace gipfel
