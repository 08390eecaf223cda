#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace gipfel {

// Returns a user's text as a cell that a spreadsheet shows as it is, and never runs as a formula.
inline std::string csv_text(std::string_view text) {
  std::string cell = "\"";
  if (trim(text).find_first_of("=+-@") == 0) cell += '\'';
  for (const char letter : printable(text)) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

inline std::string csv_row(const std::vector<std::string>& cells) {
  return join(cells, ",") + '\n';
}

}  // namespace gipfel
