#include "base/json.h"

namespace gipfel {
namespace {

// The parser's own callback could count the depth, but it makes a long list take quadratic time.
bool nests_too_deep(std::string_view text) {
  int depth = 0;
  bool is_in_string = false;
  for (size_t i = 0; i < text.size() && depth <= kMaxJsonDepth; ++i) {
    if (text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      is_in_string = !is_in_string;
    } else if (!is_in_string) {
      depth += text[i] == '[' || text[i] == '{' ? 1 : 0;
      depth -= text[i] == ']' || text[i] == '}' ? 1 : 0;
    }
  }
  return depth > kMaxJsonDepth;
}

}  // namespace

Json parse_json(std::string_view text, const std::string& place) {
  if (nests_too_deep(text)) throw Error("{}: it nests deeper than {} levels", place, kMaxJsonDepth);
  return reading_json(place, [&] { return Json::parse(text); });
}

}  // namespace gipfel
