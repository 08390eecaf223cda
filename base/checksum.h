#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gipfel {

uint32_t crc32c(std::string_view bytes);

// A file that starts with JSON holds its checksum under this key, so that other programs can still
// read it. The checksum is the CRC32C of the whole file with that value blank.
inline constexpr auto kChecksumKey = "checksum";
inline constexpr auto kBlankChecksum = "00000000";

void fill_in_checksum(std::string& bytes);
void verify_checksum(std::string& bytes);

}  // namespace gipfel
