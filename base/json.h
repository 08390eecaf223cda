#pragma once

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace gipfel {

using Json = nlohmann::ordered_json;

inline constexpr int kMaxJsonDepth = 32;
inline constexpr uint64_t kMaxJsonBytes = uint64_t{1} << 30;

// Invalid UTF-8, as in a user's name, is replaced. An indent of -1 gives one line.
inline std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

// Runs `work`, which reads JSON from `place`, and reports what it cannot read as an Error.
template <typename Work>
decltype(auto) reading_json(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const Json::exception& error) {
    throw Error("{}: it is damaged: {}", place, printable(error.what()));
  }
}

Json parse_json(std::string_view text, const std::string& place);
inline Json read_json(const Path& path) {
  return parse_json(read_file(path, kMaxJsonBytes), path.string());
}

}  // namespace gipfel
