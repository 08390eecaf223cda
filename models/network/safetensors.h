#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

// These functions read and write safetensors files of F32, I16 and I8 tensors.
namespace gipfel {

// Each value is the size of an element in bytes.
enum class ElementType : uint8_t { kI8 = 1, kI16 = 2, kF32 = 4 };

struct Tensor {
  std::vector<int64_t> shape;
  std::vector<float> values;                  // The order is row-major.
  ElementType stored_as = ElementType::kF32;  // For an integer type, every value must fit it.

  bool operator==(const Tensor&) const = default;
};

using Tensors = std::map<std::string, Tensor>;
using Metadata = std::map<std::string, std::string>;

struct TensorFile {
  Metadata metadata;
  Tensors tensors;

  // Throws if the key is missing.
  const std::string& text(const std::string& key) const;
  // Throws unless the file has that format, in a version no later than `version`.
  void expect_format(const std::string& format, int version) const;
  void set_format(const std::string& format, int version);
};

inline constexpr uint64_t kMaxTensorFileBytes = uint64_t{4} << 30;
inline constexpr uint64_t kMaxTensorHeaderBytes = 1 << 20;

std::string encode_safetensors(const TensorFile& file);
TensorFile decode_safetensors(std::string_view bytes);

}  // namespace gipfel
