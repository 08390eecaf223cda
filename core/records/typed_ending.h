#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/position.h"

// This file reads how a game ended, as people type it: `1-0`, `Ben resigns`, `White won on time`.
namespace gipfel {

inline constexpr size_t kMaxEndingLength = 200;

struct TypedEnding {
  enum class Manner : uint8_t { kUnstated, kResignation, kTime, kDraw };

  std::optional<Colour> winner;
  Manner manner = Manner::kUnstated;
  // The text names no side, as in `resigns`, so the winner follows from whose turn it was.
  bool is_implied = false;
};

// A remark can be about anything, so it counts only if it first says nothing but how the game
// ended. A title also counts if it has a score anywhere.
enum class EndingSource : uint8_t { kResult, kRemark, kTitle };

bool has_score(std::string_view text);

// Returns whether the text has a score, or a word such as `wins`, and starts with no move number.
bool speaks_of_ending(std::string_view text);

// `mover` is to move after the last turn. Returns nothing if the text is not understood, or
// contradicts itself.
std::optional<TypedEnding> read_ending(std::string_view text, EndingSource source,
                                       const ByColour<std::string>& players, Colour mover);

}  // namespace gipfel
