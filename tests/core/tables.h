#pragma once

#include <vector>

#include "base/text.h"
#include "tests/support.h"

namespace gipfel {

// Reads a tab-separated file, at a path from the source's root.
inline std::vector<std::vector<std::string>> read_table(const std::string& path) {
  const std::string text = read_text_file(source_path(path), 1 << 20);
  std::vector<std::vector<std::string>> table;
  for (const auto line : split(trim(text), '\n')) {
    const auto fields = split(line, '\t');
    table.emplace_back(fields.begin(), fields.end());
  }
  return table;
}

}  // namespace gipfel
