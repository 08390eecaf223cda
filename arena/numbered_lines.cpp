#include "arena/numbered_lines.h"

#include <algorithm>

#include "core/records/record.h"

namespace gipfel {
namespace {

constexpr std::string_view kDigits = "0123456789";

// An unnumbered line goes on only if it cannot well be an opening of its own.
bool goes_on(const NumberedLine& above, const NumberedLine& line) {
  if (!line.label.empty()) return line.label != "1";
  return line.bare.number == above.bare.number + 1 &&
         (line.moves == 1 || line.numbers_a_later_turn || above.bare.text.ends_with('.'));
}

std::vector<BookLine> joined_by_moves(std::span<const NumberedLine> lines) {
  std::vector<BookLine> openings;
  bool is_numbered = false;
  for (size_t i = 0; i < lines.size(); ++i) {
    const NumberedLine& line = lines[i];
    if (is_numbered && goes_on(lines[i - 1], line)) {
      std::string& text = openings.back().text;
      text.append(line.bare.number - lines[i - 1].bare.number, '\n');
      text.append(line.label).append(line.label.empty() ? "" : ". ").append(line.bare.text);
    } else {
      openings.push_back(line.bare);
      is_numbered = !line.label.empty();
    }
  }
  return openings;
}

bool is_a_game(std::string_view text, const std::optional<Rules>& rules) {
  const auto readings = read_each_record(text, rules);
  return !readings.empty() && !readings.front().failure;
}

}  // namespace

NumberedLine::NumberedLine(std::string_view typed, size_t number)
    : bare{number, std::string(typed)} {
  std::string& text = bare.text;
  std::erase(text, '"');
  text.erase(text.find_last_not_of(",; \t") + 1);
  const size_t first = text.find_first_not_of("0123456789.),; \t");
  label = text.substr(0, first);
  label.erase(label.find_last_of(kDigits) + 1);
  label.erase(0, label.find_last_not_of(kDigits) + 1);
  text.erase(0, first);
}

std::vector<BookLine> joined_openings(std::span<const NumberedLine> lines,
                                      const std::optional<Rules>& rules) {
  const auto numbers_moves = [](const NumberedLine& line) {
    return !line.label.empty() && line.numbers_a_later_turn;
  };
  const bool has_a_move_a_line =
      std::ranges::all_of(lines, [](const NumberedLine& line) { return line.moves <= 2; });
  // A list does not start at 1 twice.
  if (std::ranges::any_of(lines, numbers_moves) ||
      (has_a_move_a_line && std::ranges::count(lines, "1", &NumberedLine::label) > 1))
    return joined_by_moves(lines);

  if (has_a_move_a_line && lines.size() > 1 && lines.size() <= kMaxOpeningTurns) {
    const auto joined = joined_by_moves(lines);
    if (joined.size() == 1 && is_a_game(joined.front().text, rules)) {
      throw Error(
          "line {}: these numbered lines could be one opening or several; write "
          "each opening on one line, without a number in front",
          lines[1].bare.number);
    }
  }
  std::vector<BookLine> openings;
  for (const NumberedLine& line : lines) openings.push_back(line.bare);
  return openings;
}

}  // namespace gipfel
