#include "core/typed_turns.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "core/record.h"
#include "core/turn_text.h"

namespace gipfel {
namespace {

constexpr size_t kMaxSteps = 4 * kMaxRecordTurns;
// A turn can take several rows one at a time, but not without end.
constexpr size_t kMaxTakeSteps = 16;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter | 32) >= 'a' && (letter | 32) <= 'z'; }
bool is_space(char letter) { return letter == ' ' || letter == '\t'; }

// Word processors turn hyphens into dashes, and spaces into ones that do not break.
std::string in_ascii(std::string_view line) {
  constexpr std::array<std::pair<std::string_view, char>, 6> kForms{
      {{"–", '-'}, {"—", '-'}, {"−", '-'}, {"×", 'x'}, {"\u00A0", ' '}, {"…", '.'}}};
  std::string plain;
  while (!line.empty()) {
    const auto* const form = std::ranges::find_if(
        kForms, [&](const auto& each) { return line.starts_with(each.first); });
    plain += form == kForms.end() ? line.front() : form->second;
    line.remove_prefix(form == kForms.end() ? 1 : form->first.size());
  }
  return plain;
}

// Such as `e2`, `Ga1-b2`, `xe7` and a lone `x`, but also a slip like `e22`.
bool looks_like_step(std::string_view word) {
  const size_t letters = std::ranges::find_if_not(word, is_letter) - word.begin();
  return to_lower(word) == "x" ||
         (letters >= 1 && letters <= 3 && letters < word.size() && is_digit(word[letters]));
}

bool is_filler(std::string_view word) {
  constexpr std::array kWords{"white",    "black", "w",   "b",    "resign", "resigns",
                              "resigned", "wins",  "won", "lost", "loses"};
  return word.find_first_not_of("0123456789.)-*!?") == std::string_view::npos ||
         std::ranges::count(kWords, to_lower(word.substr(0, word.find_last_not_of(".!") + 1))) > 0;
}

std::string_view after_spaces(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

// Takes one word off the front. Spaces do not end it around a hyphen, or in a list of pieces.
std::string take_word(std::string_view& text) {
  std::string word;
  while (!text.empty()) {
    const bool is_take = word.starts_with('x') || word.starts_with('X');
    const std::string_view ahead = after_spaces(text);
    if (ahead.empty()) break;
    if (ahead.front() == ',') {
      const std::string_view item = after_spaces(ahead.substr(1));
      const std::string_view next = item.substr(0, item.find_first_of(" \t,;/"));
      if (!is_take || !looks_like_step(next) || next.find('-') != std::string_view::npos) break;
      word += ',';
      text = item;
      continue;
    }
    const bool joins = (looks_like_step(word) && (word.ends_with('-') || ahead.front() == '-')) ||
                       (is_take && word.size() == 1 && looks_like_step(ahead));
    if (joins) text = ahead;
    if (std::string_view(" \t;:/|").find(text.front()) != std::string_view::npos) break;
    word += text.front();
    text.remove_prefix(1);
    if (is_digit(word.front()) && !text.empty() && is_letter(text.front())) break;  // as in `1.e2`
  }
  return word;
}

}  // namespace

std::string TypedTurns::without_comments(std::string_view line, size_t number) {
  std::string kept;
  for (size_t i = 0; i < line.size(); ++i) {
    const size_t opener = std::string_view("{([").find(line[i]);
    if (line.substr(i).starts_with("\x1B[")) {  // a terminal's colour
      i = std::min(line.find_first_not_of("0123456789;", i + 2), line.size());
    } else if (closer_ != 0) {
      if (line[i] == closer_) closer_ = 0;
    } else if (line[i] == '#' || line[i] == '%' || line.substr(i).starts_with("//")) {
      break;
    } else if (opener != std::string_view::npos) {
      closer_ = "})]"[opener];
      comment_line_ = number;
      kept += ' ';
    } else {
      kept += line[i];
    }
  }
  return in_ascii(kept);
}

bool TypedTurns::starts_with_turn(std::string_view line) const {
  TypedTurns trial;
  trial.closer_ = closer_;
  trial.add_line(line.substr(0, kMaxTurnTextLength), 0);
  // A slip in the first turn must not make a title of the whole line.
  const auto is_push = [](const Step& step) {
    const size_t dash = step.text.find('-');
    return dash != std::string::npos && looks_like_step(step.text) &&
           looks_like_step(step.text.substr(dash + 1));
  };
  return trial.empty() || looks_like_step(trial.steps_.front().text) ||
         std::ranges::any_of(trial.steps_, is_push);
}

void TypedTurns::add_line(std::string_view line, size_t number) {
  const std::string plain = without_comments(line, number);
  for (std::string_view rest = after_spaces(plain); !rest.empty(); rest = after_spaces(rest)) {
    if (const size_t mark = std::string_view(";:/|,").find(rest.front());
        mark != std::string_view::npos) {
      gap_ = mark < 2 && gap_ != Gap::kNewTurn ? Gap::kJoined : Gap::kNewTurn;
      rest.remove_prefix(1);
      continue;
    }
    std::string word = take_word(rest);
    if (is_filler(word)) {
      gap_ = Gap::kNewTurn;
      continue;
    }
    if (steps_.size() == kMaxSteps)
      throw Error("the game is longer than ", kMaxRecordTurns, " turns");
    word.erase(word.find_last_not_of(".!?") + 1);
    steps_.push_back({std::move(word), std::exchange(gap_, Gap::kSpace), number});
  }
  gap_ = Gap::kNewTurn;
}

bool TypedTurns::starts_with_gipf() const {
  return !empty() && (steps_.front().text.front() | 32) == 'g' && steps_.front().text.size() > 1 &&
         is_letter(steps_.front().text[1]);
}

// A take between two pushes goes with the one that it is closer to; where that is open, with the
// first if that is legal. Returns the first step of the next turn.
size_t TypedTurns::play_turn(Game& game, size_t first) const {
  size_t push = first;
  while (push + 1 < steps_.size() && steps_[push].is_take() && push < first + kMaxTakeSteps) ++push;
  size_t last = push;
  while (last + 1 < steps_.size() && steps_[last + 1].is_take() && last < push + kMaxTakeSteps)
    ++last;
  const auto gap_after = [&](size_t step) {
    return step + 1 < steps_.size() ? steps_[step + 1].gap : Gap::kNewTurn;
  };
  Gap widest = Gap::kJoined;
  for (size_t end = push; end <= last; ++end) widest = std::max(widest, gap_after(end));

  std::string first_failure;
  for (size_t end = last + 1; end-- > push;) {
    // The last turn of a game can be a take alone.
    const bool may_leave_last_turn = last + 1 == steps_.size() && gap_after(end) != Gap::kJoined;
    if (gap_after(end) != widest && !may_leave_last_turn) continue;
    std::string text = steps_[first].text;
    for (size_t step = first + 1; step <= end; ++step) text.append(";").append(steps_[step].text);
    try {
      game.play(parse_turn(game.rules(), game.position(), text, ForcedTakes::kMayBeLeftOut));
      return end + 1;
    } catch (const Error& error) {
      if (first_failure.empty()) first_failure = error.what();
    }
  }
  throw RecordError(steps_[first].line, game, first_failure);
}

void TypedTurns::play(Game& game) const {
  for (size_t step = 0; step < steps_.size();) {
    if (game.turns().size() == kMaxRecordTurns)
      throw RecordError(steps_[step].line, game,
                        concat("the game is longer than ", kMaxRecordTurns, " turns"));
    step = play_turn(game, step);
  }
}

}  // namespace gipfel
