#include "core/records/record.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "core/records/boardspace.h"
#include "core/records/gf1.h"
#include "core/records/sgf.h"
#include "core/records/typed_turns.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"

namespace gipfel {
namespace {

constexpr std::string_view kVersionKey = "gipfel-record";
constexpr std::string_view kOnTime = " on time";
constexpr size_t kLineWidth = 100;

bool looks_like_position(std::string_view line) {
  const std::string_view board = line.substr(0, line.find_first_of(" \t"));
  return std::ranges::count(board, '/') >= 4 &&
         board.find_first_of("0123456789") == std::string_view::npos;
}

// This holds one game's lines until its rules are known.
class Draft {
 public:
  explicit Draft(const std::optional<Rules>& rules) : rules_(rules) {}

  // Other text, such as a run's settings, can have a line that looks like a header.
  bool is_empty() const {
    return !is_versioned_ && !(has_header_ && title_.empty()) && start_.empty() && turns_.empty();
  }

  void read_line(std::string_view line, size_t number) {
    if (turns_.open_comment_line() == 0 && read_header(line, number)) return;
    if (turns_.empty() && !turns_.starts_with_turn(line)) {
      if (const std::string spot = turns_.spot_in(line); !spot.empty()) {
        throw Error(
            "{} does not start with a turn, yet names the spot {}; mend it, or put # in front of a "
            "title",
            in_quotes(line), spot);
      }
      title_ += to_lower(line);
    } else {
      turns_.add_line(line, number);
    }
  }

  Record finish() {
    if (turns_.open_comment_line() > 0)
      throw Error("line {}: a comment opens here and never closes", turns_.open_comment_line());
    if (record_.swapped && !(rules_ && rules_->pie))
      throw Error("the players swapped sides, but the rules do not have pie=true");
    record_.has_guessed_rules = !rules_;
    std::vector<RecordError> failures;
    for (const Rules& rules : rules_ ? std::vector{*rules_} : likely_rules()) {
      record_.game = start_.empty() ? AnyGame(rules) : AnyGame(rules, start(rules));
      try {
        turns_.play(record_.game);
        if (record_.game.winner()) record_.awarded.reset();
        return std::move(record_);
      } catch (const RecordError& error) {
        failures.push_back(error);
      }
    }
    throw RecordError(std::ranges::max(failures, {}, &RecordError::turns_played));
  }

 private:
  StackPosition start(const Rules& rules) const {
    return with_place(fmt::format("line {}", start_line_),
                      [&] { return parse_stack_position(start_, rules); });
  }

  // Returns the rules to try, the likeliest first. A title is only a hint: a "tournament" can be
  // played under any rules.
  std::vector<Rules> likely_rules() const {
    const Rules basic = Rules::of(RuleSet::kBasic);
    if (!start_.empty()) {
      const StackPosition position = start({});
      if (!position.is_plain() && position.has_gipf_rules()) return {Rules::of(RuleSet::kUltimate)};
      if (position.entry != ByColour<GipfEntry>{}) return {Rules::of(RuleSet::kTournament)};
      return {position.has_gipf_rules() ? Rules{} : basic};
    }
    if (turns_.starts_with_gipf())
      return {Rules::of(turns_.enters_potentials() ? RuleSet::kUltimate : RuleSet::kTournament)};
    if (title_.find("basic") != std::string::npos) return {basic, Rules{}};
    return {Rules{}, basic};
  }

  bool is_name(std::string_view text) const {
    return !turns_.starts_with_turn(text) && turns_.spot_in(text).empty();
  }

  // Returns whether the line is a header. A colon does not prove it, as `:` can stand for `;` in a
  // turn.
  bool read_header(std::string_view line, size_t number) {
    const size_t colon = std::min(line.find(':'), line.size());
    const std::string key = to_lower(trim(line.substr(0, colon)));
    const std::string_view value = trim(line.substr(std::min(colon + 1, line.size())));
    const bool is_start = key == "start" || looks_like_position(line);
    if ((key == "rules" || is_start) && !turns_.empty())
      throw Error("the rules and the start must come before the turns");
    if (is_start) {
      if (!start_.empty()) throw Error("a game has one start, and line {} gives it", start_line_);
      start_ = trim(
          (key == "start" ? value : line).substr(0, (key == "start" ? value : line).find('#')));
      start_line_ = number;
    } else if (key == kVersionKey) {
      if (const int64_t version = parse_integer(value); version < 1 || version > kRecordVersion)
        throw Error("the record has version {}, and this program reads up to {}", in_quotes(value),
                    kRecordVersion);
      is_versioned_ = true;
    } else if (key == "rules") {
      rules_ = parse_rules(value.substr(0, value.find('#')));
    } else if ((key == "white" || key == "black") &&
               (is_versioned_ || value.empty() || is_name(value))) {
      if (!value.empty()) turns_.end_game(number);
      record_.players[key == "white" ? Colour::kWhite : Colour::kBlack] = value;
    } else if (key == "swapped") {
      record_.swapped = to_lower(value) == "yes";
      if (!record_.swapped && to_lower(value) != "no")
        throw Error("swapped is yes or no, not {}", in_quotes(value));
    } else if (key == "note") {
      record_.note = value;
    } else if (key == "result") {
      const std::string result = to_lower(value);
      if (result.starts_with("white wins") || result == "1-0") record_.awarded = Colour::kWhite;
      if (result.starts_with("black wins") || result == "0-1") record_.awarded = Colour::kBlack;
      turns_.end_game(number);
    } else {
      return false;
    }
    has_header_ = true;
    return true;
  }

  std::optional<Rules> rules_;
  Record record_;
  std::string title_;
  std::string start_;
  size_t start_line_ = 0;
  TypedTurns turns_;
  bool has_header_ = false;
  bool is_versioned_ = false;
};

// After a line that cannot be read, reading goes on with the next game.
std::vector<RecordReading> read_lines(std::string_view text, const std::optional<Rules>& rules) {
  std::vector<RecordReading> readings;
  std::optional<Draft> draft(rules);
  const auto finish = [&] {
    if (draft && !draft->is_empty())
      readings.push_back(RecordReading::of([&] { return draft->finish(); }));
  };
  size_t number = 0;
  for (const std::string_view padded : split(text, '\n')) {
    ++number;
    const std::string_view line = trim(padded);
    if ((!draft || !draft->is_empty()) &&
        to_lower(line.substr(0, kVersionKey.size())) == kVersionKey) {
      finish();
      if (readings.size() > kMaxRecordGames) return readings;
      draft.emplace(rules);
    }
    try {
      if (draft) draft->read_line(line, number);
    } catch (const Error& error) {
      readings.push_back(
          {Record(), std::make_exception_ptr(Error("line {}: {}", number, error.what()))});
      draft.reset();
    }
  }
  finish();
  return readings;
}

}  // namespace

std::string Record::result_text() const {
  const auto won = winner();
  if (!won) return "unfinished";
  const auto wins = fmt::format("{} wins", colour_name(*won));
  if (!game.winner()) {
    if (note.ends_with(kOnTime)) return wins + std::string(kOnTime);
    return note.empty() ? wins : fmt::format("{}: {}", wins, note);
  }
  constexpr std::array kEndings{"has no piece to push", "has no GIPF piece",
                                "has lost too many pieces", "has no line to push"};
  const Colour loser = opponent(*won);
  return fmt::format("{}: {} {}", wins, colour_name(loser),
                     kEndings[static_cast<size_t>(ending(game.rules(), game.position(), loser))]);
}

void Record::lose_on_time(Colour side) {
  awarded = opponent(side);
  note = fmt::format("{} lost{}", colour_name(side), kOnTime);
}

RecordError::RecordError(size_t line, const AnyGame& so_far, const std::string& cause)
    : Error("line {}: turn {}, by {}: {}", line, so_far.length() + 1, colour_name(so_far.mover()),
            cause.starts_with("turn ") ? cause.substr(5) : cause),
      rules(so_far.rules()),
      position(so_far.position()),
      turns_played(so_far.length()) {}

std::string record_text(const Record& record) {
  const AnyGame& game = record.game;
  std::string text;
  const auto header = [&](std::string_view key, std::string_view value) {
    if (!value.empty()) text.append(key).append(": ").append(printable(value)).append("\n");
  };
  header(kVersionKey,
         std::to_string(game.has_potentials() || game.rules().pie ? kRecordVersion : 1));
  header("rules", rules_text(game.rules()));
  if (game.position(0) != Potentials::start(game.rules())) {
    header("start", position_text(game.position(0)));
  }
  header("white", record.players[Colour::kWhite]);
  header("black", record.players[Colour::kBlack]);
  if (game.rules().pie) header("swapped", record.swapped ? "yes" : "no");
  const auto won = record.winner();
  header("result", won ? to_lower(colour_name(*won)) + " wins" : "unfinished");
  header("note", record.note);

  size_t line_start = text.size();
  for (size_t i = 0; i < game.length(); ++i) {
    const std::string word = turn_text(game.position(i), game.turn(i));
    const bool wraps = text.size() - line_start + word.size() >= kLineWidth;
    if (i > 0) text += wraps ? '\n' : ' ';
    if (wraps) line_start = text.size();
    text += word;
  }
  return text + "\n\n";
}

std::vector<RecordReading> read_each_record(std::string_view text,
                                            const std::optional<Rules>& rules) {
  if (text.size() > kMaxRecordBytes) throw Error("it is larger than {} bytes", kMaxRecordBytes);
  const std::string clean = normalise_text(text);
  if (is_gf1(clean)) return {RecordReading::of([&] { return parse_gf1(clean); })};
  auto readings = is_sgf(clean) ? read_boardspace(clean) : read_lines(clean, rules);
  if (readings.size() > kMaxRecordGames) throw Error("it holds over {} games", kMaxRecordGames);
  return readings;
}

std::vector<Record> parse_records(std::string_view text, const std::optional<Rules>& rules) {
  std::vector<Record> records;
  for (RecordReading& reading : read_each_record(text, rules))
    records.push_back(std::move(reading.get()));
  return records;
}

}  // namespace gipfel
