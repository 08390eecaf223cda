#include "core/records/typed_record.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "core/records/title.h"
#include "core/records/typed_ending.h"
#include "core/records/typed_turns.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"

namespace gipfel {
namespace {

// Chess players write a header as `[White "Anna"]`.
std::string as_plain_header(std::string_view line) {
  const auto parts = split(line.substr(0, kMaxEndingLength), '"');
  if (parts.size() != 3 || !line.starts_with('[') || parts[2] != "]") return std::string(line);
  return fmt::format("{}:{}", parts[0].substr(1), parts[1]);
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
    if (turns_.comments().open_line() == 0 && read_header(as_plain_header(line), number)) return;
    if (turns_.empty() && !turns_.starts_with_turn(line)) {
      if (const std::string spot = turns_.spot_in(line); !spot.empty()) {
        throw Error(
            "{} does not start with a turn, yet names the spot {}; mend it, or put # in front of a "
            "title",
            in_quotes(line), spot);
      }
      title_.append(to_lower(line)).append(" ");
      if (!title_players_) title_players_ = players_in_title(line.substr(0, kMaxEndingLength));
    } else {
      turns_.add_line(line, number);
    }
  }

  Record finish() {
    if (turns_.comments().open_line() > 0)
      throw Error("line {}: a comment opens here and never closes", turns_.comments().open_line());
    if (record_.swapped && !(rules_ && rules_->pie))
      throw Error("the players swapped sides, but the rules do not have pie=true");
    record_.has_guessed_rules = !rules_;
    if (title_players_ && record_.players == ByColour<std::string>{})
      record_.players = *title_players_;
    std::vector<RecordError> failures;
    for (const Rules& rules : rules_ ? std::vector{*rules_} : likely_rules()) {
      record_.game = start_.empty() ? AnyGame(rules) : AnyGame(rules, start(rules));
      try {
        turns_.play(record_.game);
        if (!record_.game.winner()) award(stated_ending());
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

  // A result outweighs a last remark, and that a title. Each may add how the game was won.
  TypedEnding stated_ending() const {
    const auto read = [&](std::string_view text, EndingSource source) {
      return read_ending(text, source, record_.players, record_.game.mover());
    };
    TypedEnding all;
    const auto add = [&](const TypedEnding& ending) {
      if (ending.winner && (!all.winner || (all.is_implied && !ending.is_implied))) {
        all.winner = ending.winner;
        all.is_implied = ending.is_implied;
      }
      const bool agrees = !ending.winner || ending.is_implied || ending.winner == all.winner;
      if (agrees && all.manner == TypedEnding::Manner::kUnstated) all.manner = ending.manner;
      return agrees;
    };
    for (const auto& [text, line] : turns_.endings()) {
      const auto ending = read(text, EndingSource::kResult);
      if (!ending) {
        throw Error("line {}: {} does not say clearly who won; write 1-0, 0-1 or unfinished", line,
                    in_quotes(text));
      }
      if (!add(*ending))
        throw Error("line {}: {} contradicts the result before it", line, in_quotes(text));
    }
    if (!turns_.endings().empty() && !all.winner) return all;
    if (const auto ending = read(turns_.comments().closing_remark(), EndingSource::kRemark))
      add(*ending);
    if (const auto ending = read(title_, EndingSource::kTitle)) {
      add(*ending);
    } else if (!all.winner && has_score(title_)) {
      throw Error(
          "the title {} does not say clearly who won; add a line such as 'Result: White won'",
          in_quotes(trim(title_)));
    }
    return all;
  }

  void award(const TypedEnding& ending) {
    using enum TypedEnding::Manner;
    const std::string given_note = record_.note;
    record_.awarded = ending.winner;
    if (ending.winner && ending.manner == kResignation) record_.resign(opponent(*ending.winner));
    if (ending.winner && ending.manner == kTime) record_.lose_on_time(opponent(*ending.winner));
    if (!ending.winner && ending.manner == kDraw) record_.note = "The players called it a draw";
    if (!given_note.empty()) record_.note = given_note;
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
    return !turns_.starts_with_turn(text) && turns_.spot_in(text).empty() &&
           (turns_.empty() || !speaks_of_ending(text));
  }

  // One line can name both players, as in `White: Anna, Black: Ben`.
  void read_name(Colour side, std::string_view name) {
    const std::string other_key = to_lower(colour_name(opponent(side))) + ':';
    const size_t other = is_versioned_ ? std::string::npos : to_lower(name).find(other_key);
    if (other != std::string::npos) {
      record_.players[opponent(side)] = trim(name.substr(other + other_key.size()));
      name = name.substr(0, other);
      name = name.substr(0, name.find_last_not_of(" \t,;/|-") + 1);
    }
    record_.players[side] = name;
  }

  // Returns whether the line is a header. A colon does not prove it, as `:` can stand for `;` in a
  // turn.
  bool read_header(std::string_view line, size_t number) {
    const size_t colon = std::min(line.find(':'), line.size());
    const std::string key = to_lower(trim(line.substr(0, colon)));
    const std::string_view value = trim(line.substr(std::min(colon + 1, line.size())));
    const bool is_text = key == "white" || key == "black" || key == "note" || key == "rules";
    const std::string_view position = is_text ? "" : find_position_text(line);
    const bool is_start = key == "start" || !position.empty();
    if ((key == "rules" || is_start) && !turns_.empty())
      throw Error("the rules and the start must come before the turns");
    if (is_start) {
      if (!start_.empty()) throw Error("a game has one start, and line {} gives it", start_line_);
      start_ = position.empty() ? trim(value.substr(0, value.find('#'))) : position;
      start_line_ = number;
    } else if (key == kRecordVersionKey) {
      if (const int64_t version = parse_integer(value); version < 1 || version > kRecordVersion)
        throw Error("the record has version {}, and this program reads up to {}", in_quotes(value),
                    kRecordVersion);
      is_versioned_ = true;
    } else if (key == "rules") {
      rules_ = parse_rules(value.substr(0, value.find('#')));
    } else if ((key == "white" || key == "black") &&
               (is_versioned_ || value.empty() || is_name(value))) {
      if (!value.empty()) turns_.end_game(number);
      read_name(key == "white" ? Colour::kWhite : Colour::kBlack, value);
    } else if (key == "swapped") {
      record_.swapped = to_lower(value) == "yes";
      if (!record_.swapped && to_lower(value) != "no")
        throw Error("swapped is yes or no, not {}", in_quotes(value));
    } else if (key == "note") {
      record_.note = value;
    } else if (key == "result" || key == "winner") {
      turns_.add_ending(value, number);
    } else {
      return false;
    }
    has_header_ = true;
    return true;
  }

  std::optional<Rules> rules_;
  Record record_;
  std::string title_;
  std::optional<ByColour<std::string>> title_players_;
  std::string start_;
  size_t start_line_ = 0;
  TypedTurns turns_;
  bool has_header_ = false;
  bool is_versioned_ = false;
};

}  // namespace

std::vector<RecordReading> read_typed_records(std::string_view text,
                                              const std::optional<Rules>& rules) {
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
        to_lower(line.substr(0, kRecordVersionKey.size())) == kRecordVersionKey) {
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

}  // namespace gipfel
