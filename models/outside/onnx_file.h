#pragma once

#include "base/files.h"

namespace gipfel {

// Protocol buffers cannot be larger than this.
inline constexpr uint64_t kMaxOnnxBytes = (uint64_t{2} << 30) - 1;

// ONNX Runtime maps files of weights into memory, so a network that it opens by path changes when
// they are written again. An OnnxFile needs no other file.
struct OnnxFile {
  std::string bytes;      // The weights that lay in other files are copied in.
  uint32_t checksum = 0;  // This is the sum of the checksums of all the files that were read.
};

OnnxFile read_onnx(const Path& path);

}  // namespace gipfel
