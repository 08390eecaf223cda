#include "models/outside/onnx_file.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/bytes.h"
#include "base/checksum.h"
#include "base/numbers.h"
#include "base/text.h"

// This reads the wire format of protocol buffers itself, because the Python package and builds on
// PyTorch cannot link their library. The fields' numbers are those of onnx.proto.
namespace gipfel {
namespace {

constexpr int kMaxNesting = 100;

enum class Proto : uint8_t { kModel, kFunction, kGraph, kNode, kAttribute, kSparse, kTensor };

struct Nesting {
  Proto outer;
  uint64_t field;
  Proto inner;
};

// These are all the ways from a model to its tensors.
constexpr std::array<Nesting, 16> kNestings{{{Proto::kModel, 7, Proto::kGraph},
                                             {Proto::kModel, 25, Proto::kFunction},
                                             {Proto::kFunction, 7, Proto::kNode},
                                             {Proto::kFunction, 11, Proto::kAttribute},
                                             {Proto::kGraph, 1, Proto::kNode},
                                             {Proto::kGraph, 5, Proto::kTensor},
                                             {Proto::kGraph, 15, Proto::kSparse},
                                             {Proto::kNode, 5, Proto::kAttribute},
                                             {Proto::kAttribute, 5, Proto::kTensor},
                                             {Proto::kAttribute, 6, Proto::kGraph},
                                             {Proto::kAttribute, 10, Proto::kTensor},
                                             {Proto::kAttribute, 11, Proto::kGraph},
                                             {Proto::kAttribute, 22, Proto::kSparse},
                                             {Proto::kAttribute, 23, Proto::kSparse},
                                             {Proto::kSparse, 1, Proto::kTensor},
                                             {Proto::kSparse, 2, Proto::kTensor}}};

constexpr uint64_t kDimsField = 1;
constexpr uint64_t kDataTypeField = 2;
constexpr uint64_t kRawDataField = 9;
constexpr uint64_t kExternalDataField = 13;
constexpr uint64_t kDataLocationField = 14;
constexpr uint64_t kSizedWireType = 2;

// The bits of one element, by TensorProto.DataType.
constexpr std::array<uint8_t, 27> kElementBits{0,  32,  8,  8, 16, 16, 32, 64, 0, 8, 16, 64, 32, 64,
                                               64, 128, 16, 8, 8,  8,  8,  4,  4, 4, 8,  2,  2};

struct WireField {
  uint64_t number = 0;
  std::string_view value;  // a number's bytes, or what a length delimits
  std::string_view whole;  // with its tag
};

WireField take_field(std::string_view& message) try {
  ByteReader reader(message);
  const uint64_t tag = reader.varint();
  std::string_view value = reader.rest();
  switch (tag & 7) {
    case 0:
      reader.varint();
      value.remove_suffix(reader.rest().size());
      break;
    case 1:
      value = reader.bytes(8);
      break;
    case kSizedWireType:
      value = reader.sized();
      break;
    case 5:
      value = reader.bytes(4);
      break;
    default:
      throw Error("a field is of no known type");
  }
  const std::string_view whole = message.substr(0, message.size() - reader.rest().size());
  message = reader.rest();
  return {tag >> 3, value, whole};
} catch (const Error& error) {
  throw Error("it is damaged, or is not an ONNX file: {}", error.what());
}

void put_field(std::string& message, uint64_t number, std::string_view value) {
  if (message.size() + value.size() > kMaxOnnxBytes)
    throw Error("with its weights it is larger than 2 GiB");
  put_varint(message, number << 3 | kSizedWireType);
  put_sized(message, value);
}

// Where a tensor says that its data lies.
struct ExternalData {
  bool is_external = false;
  std::map<std::string, std::string> entries;
  uint64_t elements = 1;
  uint64_t element_bits = 0;

  void note(const WireField& field) {
    ByteReader numbers(field.value);
    if (field.number == kDimsField) {
      while (!numbers.rest().empty()) elements *= numbers.varint();
    } else if (field.number == kDataTypeField) {
      const uint64_t type = numbers.varint();
      element_bits = type < kElementBits.size() ? kElementBits[type] : 0;
    } else if (field.number == kDataLocationField) {
      is_external = numbers.varint() == 1;
    } else if (field.number == kExternalDataField) {
      std::map<uint64_t, std::string> entry;
      for (std::string_view rest = field.value; !rest.empty();) {
        const WireField part = take_field(rest);
        entry[part.number] = part.value;
      }
      entries[entry[1]] = entry[2];
    }
  }

  uint64_t number(const std::string& key) const {
    return entries.contains(key) ? parse_integer(entries.at(key)) : 0;
  }
};

class WeightsInliner {
 public:
  explicit WeightsInliner(Path folder) : folder_(std::move(folder)) {}

  std::string inlined(std::string_view message, Proto type, int depth) {
    if (depth > kMaxNesting) throw Error("its parts are nested more than {} deep", kMaxNesting);
    if (type == Proto::kTensor) return inlined_tensor(message);
    std::string out;
    while (!message.empty()) {
      const WireField field = take_field(message);
      const auto* const nesting = std::ranges::find_if(kNestings, [&](const Nesting& each) {
        return each.outer == type && each.field == field.number;
      });
      if (nesting == kNestings.end()) {
        out += field.whole;
      } else {
        put_field(out, field.number, inlined(field.value, nesting->inner, depth + 1));
      }
    }
    return out;
  }

  uint32_t checksum() const {
    uint32_t sum = 0;
    for (const auto& [name, bytes] : files_) sum += crc32c(bytes);
    return sum;
  }

 private:
  std::string inlined_tensor(std::string_view tensor) {
    std::string out;
    ExternalData data;
    while (!tensor.empty()) {
      const WireField field = take_field(tensor);
      data.note(field);
      if (field.number != kExternalDataField && field.number != kDataLocationField)
        out += field.whole;
    }
    if (!data.is_external) return out;
    const Path name = Path(data.entries["location"]).lexically_normal();
    if (name.empty() || name.is_absolute() || *name.begin() == "..") {
      throw Error("its weights must lie in or below its folder, and not in {}",
                  in_quotes(name.string()));
    }
    if (!files_.contains(name)) files_[name] = read_file(folder_ / name, kMaxOnnxBytes);
    const std::string_view file = files_[name];
    const uint64_t offset = data.number("offset");
    const uint64_t stated = data.number("length");
    const uint64_t length = stated > 0 ? stated : (data.elements * data.element_bits + 7) / 8;
    if (offset > file.size() || length > file.size() - offset)
      throw Error("its weights in {} are cut off", in_quotes(name.string()));
    put_field(out, kRawDataField, file.substr(offset, length));
    return out;
  }

  Path folder_;
  std::map<Path, std::string> files_;
};

}  // namespace

OnnxFile read_onnx(const Path& path) {
  std::string bytes = read_file(path, kMaxOnnxBytes);
  const uint32_t checksum = crc32c(bytes);
  // ONNX Runtime's own format is no protocol buffer, and always holds its weights.
  if (bytes.size() >= 8 && bytes.compare(4, 4, "ORTM") == 0) return {std::move(bytes), checksum};
  WeightsInliner inliner(path.parent_path());
  bytes = with_place(path.string(), [&] { return inliner.inlined(bytes, Proto::kModel, 0); });
  return {std::move(bytes), checksum + inliner.checksum()};
}

}  // namespace gipfel
