#pragma once

#include <string>

#include "base/crc32c.h"
#include "base/error.h"

// A checksum inside a file that starts with JSON, so that other programs can still read it. It is
// the CRC32C of the whole file as it was with the blank value.
namespace gipfel {

inline constexpr auto kSealKey = "checksum";
inline constexpr auto kBlankSeal = "00000000";

// Where the value starts.
inline size_t find_seal(std::string_view bytes) {
  const std::string start = fmt::format("\"{}\":\"", kSealKey);
  const size_t at = bytes.find(start);
  if (at == std::string_view::npos || at + start.size() + 8 > bytes.size())
    throw Error("it has no checksum, so it is cut off or damaged");
  return at + start.size();
}

inline void seal(std::string& bytes) {
  const size_t at = find_seal(bytes);
  bytes.replace(at, 8, kBlankSeal);
  bytes.replace(at, 8, fmt::format("{:08x}", crc32c(bytes)));
}

inline void check_seal(std::string& bytes) {
  const size_t at = find_seal(bytes);
  const std::string stored = bytes.substr(at, 8);
  seal(bytes);
  if (bytes.substr(at, 8) != stored)
    throw Error("its checksum is wrong, so it is cut off or damaged");
}

}  // namespace gipfel
