#include "arena/book_file.h"

#include <algorithm>

#include "arena/numbered_lines.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "core/records/typed_turns.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"

namespace gipfel {
namespace {

constexpr std::string_view kVersionKey = "gipfel-book";

class BookReader {
 public:
  explicit BookReader(const Path& file) : sections_{{file, std::nullopt, {}}} {}

  void read_line(std::string_view typed, size_t number) {
    NumberedLine line(typed, number);
    if (read_header(line.bare.text)) return;
    if (!find_position_text(typed).empty())
      throw Error("this is a position; an opening is a line of turns from the game's start");
    std::vector<NumberedLine>& lines = lines_.back();
    TypedTurns turns;
    if (lines.empty() && !turns.starts_with_turn(line.bare.text) &&
        turns.spot_in(line.bare.text).empty())
      return;  // a title
    turns.add_line(line.bare.text, number);
    if (turns.comments().open_line() > 0)
      throw Error("a comment in brackets must close on the line where it opens");
    if (turns.empty()) return;
    if (++count_ > kMaxBookLines) throw Error("there are more than {} openings", kMaxBookLines);
    line.moves = turns.count_moves();
    line.numbers_a_later_turn = turns.numbers_a_later_turn();
    lines.push_back(std::move(line));
  }

  std::vector<BookSection> finish() {
    if (count_ == 0)
      throw Error("it holds no openings; write one a line, as turns such as 'e2 b2 h5'");
    for (size_t i = 0; i < sections_.size(); ++i)
      sections_[i].lines = joined_openings(lines_[i], sections_[i].rules);
    return std::move(sections_);
  }

 private:
  bool read_header(std::string_view line) {
    line = line.substr(0, line.find('#'));
    const size_t colon = line.find(':');
    if (colon == std::string_view::npos) return false;
    const std::string key = to_lower(trim(line.substr(0, colon)));
    const std::string_view value = trim(line.substr(colon + 1));
    if (key == "gipfel-record" || key == "start")
      throw Error("this is a game record; an opening is one line of turns from the game's start");
    if (key == kVersionKey && parse_integer(value) != kBookVersion) {
      throw Error("the book has version {}, and this program reads version {}", in_quotes(value),
                  kBookVersion);
    }
    if (key == "rules") {
      sections_.push_back({sections_.front().file, parse_rules(value).without_pie(), {}});
      lines_.emplace_back();
    }
    return key == kVersionKey || key == "rules";
  }

  std::vector<BookSection> sections_;
  std::vector<std::vector<NumberedLine>> lines_{1};  // those of each section
  size_t count_ = 0;
};

}  // namespace

std::vector<BookSection> read_book(const Path& file) {
  const std::string text = read_text_file(file, kMaxBookBytes);
  return with_place(printable(file.string()), [&] {
    BookReader reader(file);
    for (size_t number = 0; const std::string_view line : split(text, '\n')) {
      with_place(fmt::format("line {}", ++number), [&] { reader.read_line(line, number); });
    }
    return reader.finish();
  });
}

AnyGame play_opening(const BookLine& line, const Rules& rules) {
  TypedTurns turns;
  for (size_t number = line.number; const std::string_view part : split(line.text, '\n'))
    turns.add_line(part, number++);
  AnyGame game(rules);
  turns.play(game);
  if (game.length() > kMaxOpeningTurns)
    throw Error("line {}: an opening has at most {} turns", line.number, kMaxOpeningTurns);
  if (game.winner()) throw Error("line {}: the game is over after these turns", line.number);
  return game;
}

std::string book_header(const Rules& rules) {
  return fmt::format("{}: {}\nrules: {}\n", kVersionKey, kBookVersion, rules_text(rules));
}

}  // namespace gipfel
