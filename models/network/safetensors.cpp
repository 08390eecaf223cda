#include "models/network/safetensors.h"

#include <nlohmann/json.hpp>

#include <cstring>
#include <ranges>

#include "base/bytes.h"
#include "base/numbers.h"
#include "base/text.h"

namespace gipfel {
namespace {

using Json = nlohmann::json;
constexpr int kMaxHeaderDepth = 4;

std::string type_name(ElementType type) {
  return fmt::format("{}{}", type == ElementType::kF32 ? 'F' : 'I', 8 * static_cast<int>(type));
}

ElementType type_named(const std::string& name) {
  for (const ElementType type : {ElementType::kF32, ElementType::kI16, ElementType::kI8}) {
    if (type_name(type) == name) return type;
  }
  throw Error("its type is {}, not F32, I16 or I8", in_quotes(name));
}

// Calls `work` with a zero of the C++ type.
void with_element(ElementType type, const auto& work) {
  if (type == ElementType::kF32) work(float{});
  if (type == ElementType::kI16) work(int16_t{});
  if (type == ElementType::kI8) work(int8_t{});
}

Json parse_header(std::string_view text) {
  return Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > kMaxHeaderDepth) throw Error("its header nests too deeply");
    return true;
  });
}

// `unclaimed` stops tensors that overlap from using more memory than the file has bytes.
Tensor read_tensor(const Json& entry, std::string_view data, uint64_t& unclaimed) {
  Tensor tensor;
  tensor.stored_as = type_named(entry.at("dtype").get<std::string>());
  tensor.shape = entry.at("shape").get<std::vector<int64_t>>();
  const auto [begin, end] = entry.at("data_offsets").get<std::array<uint64_t, 2>>();
  if (begin > end || end > data.size()) throw Error("the file is cut off");
  if (end - begin > unclaimed) throw Error("it overlaps another tensor");
  unclaimed -= end - begin;

  double elements = 1;
  for (const int64_t extent : tensor.shape)
    elements *= extent < 1 ? 0 : static_cast<double>(extent);
  const auto element_size = static_cast<size_t>(tensor.stored_as);
  if (elements == 0 ||
      elements * static_cast<double>(element_size) != static_cast<double>(end - begin)) {
    throw Error("its shape does not match its size");
  }
  with_element(tensor.stored_as, [&]<typename Element>(Element) {
    std::vector<Element> stored((end - begin) / element_size);
    std::memcpy(stored.data(), data.data() + begin, end - begin);
    tensor.values.assign(stored.begin(), stored.end());
  });
  return tensor;
}

}  // namespace

const std::string& TensorFile::text(const std::string& key) const {
  const auto found = metadata.find(key);
  if (found == metadata.end()) throw Error("its metadata has no '{}'", key);
  return found->second;
}

void TensorFile::expect_format(const std::string& format, int version) const {
  if (!metadata.contains("format") || text("format") != format) {
    throw Error("it is a safetensors file, but not a {}", format);
  }
  if (const int64_t found = parse_integer(text("version")); found < 1 || found > version) {
    throw Error("it has format version {}, and this program reads up to {}",
                in_quotes(text("version")), version);
  }
}

void TensorFile::set_format(const std::string& format, int version) {
  metadata["format"] = format;
  metadata["version"] = std::to_string(version);
}

std::string encode_safetensors(const TensorFile& file) {
  Json header = {{"__metadata__", file.metadata}};
  uint64_t size = 0;
  for (const auto& [name, tensor] : file.tensors) {
    const uint64_t begin = size;
    size += tensor.values.size() * static_cast<size_t>(tensor.stored_as);
    header[name] = {{"dtype", type_name(tensor.stored_as)},
                    {"shape", tensor.shape},
                    {"data_offsets", {begin, size}}};
  }
  std::string text = header.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.resize((text.size() + 7) / 8 * 8, ' ');

  std::string bytes;
  bytes.reserve(sizeof(uint64_t) + text.size() + size);
  put<uint64_t>(bytes, text.size());
  bytes += text;
  for (const Tensor& tensor : std::views::values(file.tensors)) {
    with_element(tensor.stored_as, [&]<typename Element>(Element) {
      const std::vector<Element> stored(tensor.values.begin(), tensor.values.end());
      bytes.append(reinterpret_cast<const char*>(stored.data()), stored.size() * sizeof(Element));
    });
  }
  return bytes;
}

TensorFile decode_safetensors(std::string_view bytes) {
  ByteReader reader(bytes);
  const uint64_t header_size = bytes.size() > 8 ? reader.get<uint64_t>() : 0;
  if (header_size == 0 || header_size > kMaxTensorHeaderBytes) {
    throw Error("it is not a safetensors file");
  }
  try {
    const Json header = parse_header(reader.bytes(header_size));
    TensorFile file;
    uint64_t unclaimed = reader.rest().size();
    for (const auto& item : header.items()) {
      if (item.key() == "__metadata__") {
        file.metadata = item.value().get<Metadata>();
        continue;
      }
      file.tensors[item.key()] = with_place("tensor " + in_quotes(item.key()), [&] {
        return read_tensor(item.value(), reader.rest(), unclaimed);
      });
    }
    return file;
  } catch (const Json::exception& error) {
    throw Error("its safetensors header is damaged: {}", printable(error.what()));
  }
}

}  // namespace gipfel
