#include "core/records/typed_text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace gipfel {

std::string in_ascii(std::string_view line) {
  constexpr std::array<std::pair<std::string_view, char>, 8> kForms{{{"–", '-'},
                                                                     {"—", '-'},
                                                                     {"−", '-'},
                                                                     {"\u2011", '-'},
                                                                     {"×", 'x'},
                                                                     {"→", '>'},
                                                                     {"\u00A0", ' '},
                                                                     {"…", '.'}}};
  std::string plain;
  while (!line.empty()) {
    const auto* const form = std::ranges::find_if(
        kForms, [&](const auto& each) { return line.starts_with(each.first); });
    plain += form == kForms.end() ? line.front() : form->second;
    line.remove_prefix(form == kForms.end() ? 1 : form->first.size());
  }
  return plain;
}

std::string TypedComments::strip(std::string_view line, size_t number) {
  constexpr std::string_view kOpeners = "{([";
  constexpr std::string_view kClosers = "})]";
  // The bracket of a move number such as `2)` closes nothing.
  const size_t after_number = line.find_first_not_of("0123456789", line.find_first_not_of(" \t"));
  const bool is_numbered = after_number > 0 && after_number < line.size() &&
                           is_digit(line[after_number - 1]) && line[after_number] == ')';
  std::string kept;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line.substr(i).starts_with("\x1B[")) {  // This is an ANSI colour code.
      i = std::min(line.find_first_not_of("0123456789;", i + 2), line.size());
    } else if (depth_ > 0) {
      if (line[i] == kOpeners[bracket_]) ++depth_;
      if (line[i] == kClosers[bracket_] && (!is_numbered || i != after_number)) --depth_;
      remark_ += depth_ > 0 ? line[i] : ' ';
    } else if (line[i] == '#' || line[i] == '%' || line.substr(i).starts_with("//")) {
      break;
    } else if (const size_t opener = kOpeners.find(line[i]); opener != std::string_view::npos) {
      bracket_ = opener;
      depth_ = 1;
      first_line_ = number;
      remark_.clear();
      kept += ' ';
    } else {
      if (is_letter(line[i])) remark_.clear();
      kept += line[i];
    }
  }
  if (depth_ > 0) remark_ += ' ';
  return in_ascii(kept);
}

}  // namespace gipfel
