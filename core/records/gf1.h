#pragma once

#include "core/records/record.h"

// The program GF1 saves a game as XML, with the last board and a log of pushes and takes.
namespace gipfel {

inline constexpr size_t kMaxGf1Bytes = 1 << 20;
// This is enough for some 800 turns. It also bounds the nesting, on which the XML parser recurses.
inline constexpr size_t kMaxGf1Elements = 3000;

bool is_gf1(std::string_view text);
Record parse_gf1(std::string_view text);

}  // namespace gipfel
