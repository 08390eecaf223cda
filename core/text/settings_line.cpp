#include "core/text/settings_line.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace gipfel {
namespace {

class FlowReader {
 public:
  explicit FlowReader(std::string_view text) : rest_(text) {}

  Value whole() {
    Value read = value(0);
    if (!trim(rest_).empty()) fail("the end");
    return read;
  }

 private:
  [[noreturn]] void fail(std::string_view expected) const {
    throw Error("expected {} at {}", expected,
                trim(rest_).empty() ? "the end of the map" : in_quotes(trim(rest_)));
  }

  bool take(char mark) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string scalar() {
    const char quote = take('"') ? '"' : take('\'') ? '\'' : '\0';
    const std::string_view text =
        rest_.substr(0, quote != 0 ? rest_.find(quote) : rest_.find_first_of("{}[],:"));
    rest_.remove_prefix(text.size());
    if (quote != 0 ? !take(quote) : text.empty()) fail(quote != 0 ? "a quote" : "a word");
    return std::string(trim(text));
  }

  Value value(int depth) {
    if (depth > kMaxValueDepth) throw Error("it nests deeper than {} levels", kMaxValueDepth);
    const bool is_map = take('{');
    if (!is_map && !take('[')) return Value::scalar(scalar());
    Value read = is_map ? Value::map() : Value::list();
    const char closer = is_map ? '}' : ']';
    for (bool may_go_on = true; !take(closer); may_go_on = take(',')) {
      if (!may_go_on) fail(is_map ? "a comma or }" : "a comma or ]");
      if (read.items.size() == kMostItems) throw Error("it has over {} items", kMostItems);
      const std::string key = is_map ? to_lower(scalar()) : "";
      if (is_map && !take(':')) fail("a colon");
      if (is_map && read.find(key) != nullptr) throw Error("{} is repeated", in_quotes(key));
      read.items.push_back(value(depth + 1));
      read.items.back().key = key;
    }
    return read;
  }

  static constexpr size_t kMostItems = 100;

  std::string_view rest_;
};

}  // namespace

Value parse_flow_map(std::string_view text) { return FlowReader(text).whole(); }

Value parse_assignment(std::string_view word) {
  const auto sides = split(word, '=');
  const auto keys = split(sides.front(), '.');
  if (sides.size() != 2 || keys.size() > kMaxValueDepth)
    throw Error("expected key=value, not {}", in_quotes(word));
  Value entry;
  Value* inner = &entry;
  for (size_t i = 0; i + 1 < keys.size(); ++i) {
    inner->key = to_lower(keys[i]);
    inner->shape = Value::Shape::kMap;
    inner = &inner->items.emplace_back();
  }
  *inner = Value::scalar(std::string(sides.back()));
  inner->key = to_lower(keys.back());
  return entry;
}

}  // namespace gipfel
