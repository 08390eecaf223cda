#include "core/records/sgf.h"

#include <cctype>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace gipfel {

bool is_sgf(std::string_view text) {
  text = trim(text);
  return text.starts_with('(') && trim(text.substr(1)).starts_with(';');
}

char SgfReader::take() {
  const char letter = rest_.front();
  rest_.remove_prefix(1);
  line_ += letter == '\n' ? 1 : 0;
  return letter;
}

void SgfReader::fail(size_t line, const std::string& cause) {
  rest_ = {};
  throw Error("line {}: {}", line, cause);
}

std::string SgfReader::take_value() {
  const size_t first_line = line_;
  for (std::string value; !rest_.empty();) {
    const char letter = take();
    if (letter == ']') return value;
    value += letter == '\\' && !rest_.empty() ? take() : letter;
  }
  fail(first_line, "the file is cut off inside a [ ]");
}

bool SgfReader::find_next_game() {
  while (!rest_.empty() && (rest_.front() != '(' || !is_sgf(rest_.substr(0, 1000)))) take();
  return !rest_.empty();
}

std::vector<SgfProperty> SgfReader::main_line() {
  constexpr size_t kLongestName = 16;
  std::vector<SgfProperty> properties;
  std::string name;
  bool follows_value = false;
  bool is_main_line = true;  // The main line ends at the first closing bracket.
  int depth = 0;
  do {
    const char letter = take();
    if (letter == '(' && ++depth > kMaxSgfDepth)
      fail(line_, fmt::format("variations are nested over {} deep", kMaxSgfDepth));
    if (letter == ')') {
      --depth;
      is_main_line = false;
    } else if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
      if (std::exchange(follows_value, false)) name.clear();
      if (name.size() < kLongestName) name += letter;
    } else if (letter == '[') {
      const size_t line = line_;
      std::string value = take_value();
      if (is_main_line) properties.push_back({to_lower(name), std::move(value), line});
      if (properties.size() > kMaxSgfProperties)
        fail(line, fmt::format("a game has over {} properties", kMaxSgfProperties));
      follows_value = true;
    }
  } while (depth > 0 && !rest_.empty());
  return properties;
}

}  // namespace gipfel
