#pragma once

#include <string>
#include <string_view>

#include "base/files.h"
#include "base/overrides.h"
#include "base/value.h"

// These convert YAML to and from Values. Keys are read in lower case, and a repeated key is an
// Error.
namespace gipfel {

inline constexpr size_t kMaxYamlBytes = 1 << 20;

inline constexpr int kMaxYamlNodes = 20'000;  // with every alias expanded
inline constexpr int kMaxExtends = 32;

// Each value's place is `source`, with the line's number if the text has more than one line.
Value parse_yaml(std::string_view text, const std::string& source);

// Returns the map in the file. Any map with an `extends` key is laid over the file that the key
// names, relative to this file's folder.
Value load_yaml_file(const Path& path);

// Applies `a.b=value`, with the value read as YAML.
void apply_assignment(Value& document, std::string_view assignment);

enum class YamlStyle : uint8_t { kBlock, kOneLine };
std::string yaml_text(const Value& value, YamlStyle style = YamlStyle::kBlock);

}  // namespace gipfel
