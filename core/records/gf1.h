#pragma once

#include "core/records/record.h"

// Games saved by the program GF1: XML with the board as it stood, and a log of pushes and takes.
namespace gipfel {

inline constexpr size_t kMaxGf1Bytes = 1 << 20;
// Enough for some 800 turns. It bounds the nesting too, on which the XML parser recurses.
inline constexpr size_t kMaxGf1Elements = 3000;

bool is_gf1(std::string_view text);
Record parse_gf1(std::string_view text);

}  // namespace gipfel
