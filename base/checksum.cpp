#include "base/checksum.h"

#include <boost/crc.hpp>

#include "base/error.h"

namespace gipfel {
namespace {

size_t find_checksum(std::string_view bytes) {
  const std::string start = fmt::format(R"("{}":")", kChecksumKey);
  const size_t at = bytes.find(start);
  if (at == std::string_view::npos || at + start.size() + 8 > bytes.size())
    throw Error("it has no checksum, so it is cut off or damaged");
  return at + start.size();
}

}  // namespace

uint32_t crc32c(std::string_view bytes) {
  boost::crc_optimal<32, 0x1EDC6F41, ~0U, ~0U, true, true> crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

void fill_in_checksum(std::string& bytes) {
  const size_t at = find_checksum(bytes);
  bytes.replace(at, 8, kBlankChecksum);
  bytes.replace(at, 8, fmt::format("{:08x}", crc32c(bytes)));
}

void verify_checksum(std::string& bytes) {
  const size_t at = find_checksum(bytes);
  const std::string stored = bytes.substr(at, 8);
  fill_in_checksum(bytes);
  if (bytes.substr(at, 8) != stored)
    throw Error("its checksum is wrong, so it is cut off or damaged");
}

}  // namespace gipfel
