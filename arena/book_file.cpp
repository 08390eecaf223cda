#include "arena/book_file.h"

#include <algorithm>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "core/records/typed_turns.h"
#include "core/text/rules_text.h"

namespace gipfel {
namespace {

constexpr std::string_view kVersionKey = "gipfel-book";

// A list numbers its lines, and a spreadsheet puts quotes around cells and adds empty ones.
std::string bare_line(std::string_view line) {
  std::string text(line);
  std::erase(text, '"');
  text.erase(text.find_last_not_of(",; \t") + 1);
  return text.erase(0, text.find_first_not_of("0123456789.),; \t"));
}

class BookReader {
 public:
  explicit BookReader(const Path& file) : sections_{{file, std::nullopt, {}}} {}

  void read_line(const std::string& line, size_t number) {
    if (read_header(line)) return;
    TypedTurns turns;
    if (sections_.back().lines.empty() && !turns.starts_with_turn(line) &&
        turns.spot_in(line).empty())
      return;  // a title
    turns.add_line(line, number);
    if (turns.open_comment_line() > 0) throw Error("a comment opens here, and must close here too");
    if (turns.empty()) return;
    if (++count_ > kMaxBookLines) throw Error("there are more than {} openings", kMaxBookLines);
    sections_.back().lines.push_back({number, line});
  }

  std::vector<BookSection> finish() {
    if (count_ == 0)
      throw Error("it holds no openings; write one a line, as turns such as 'e2 b2 h5'");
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
    if (key == "rules")
      sections_.push_back({sections_.front().file, parse_rules(value).without_pie(), {}});
    return key == kVersionKey || key == "rules";
  }

  std::vector<BookSection> sections_;
  size_t count_ = 0;
};

}  // namespace

std::vector<BookSection> read_book(const Path& file) {
  const std::string text = read_text_file(file, kMaxBookBytes);
  return with_place(printable(file.string()), [&] {
    BookReader reader(file);
    for (size_t number = 0; const std::string_view line : split(text, '\n')) {
      with_place(fmt::format("line {}", ++number),
                 [&] { reader.read_line(bare_line(line), number); });
    }
    return reader.finish();
  });
}

AnyGame play_opening(const BookLine& line, const Rules& rules) {
  TypedTurns turns;
  turns.add_line(line.text, line.number);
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
