#include "core/records/typed_turns.h"

#include <algorithm>
#include <utility>

#include "base/numbers.h"
#include "base/text.h"
#include "core/records/record.h"
#include "core/records/turn_numbers.h"
#include "core/records/typed_ending.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"

namespace gipfel {
namespace {

constexpr size_t kMaxSteps = 4 * kMaxRecordTurns;
// A turn may take several rows one at a time, up to this many.
constexpr size_t kMaxTakeSteps = 16;
constexpr size_t kMaxEndings = 16;

bool is_space(char letter) { return letter == ' ' || letter == '\t'; }

// Accepts words such as `e2`, `Ga1-b2`, `xe7`, `+0` and a lone `x`, and also a slip like `e22`.
bool looks_like_step(std::string_view word) {
  if (word == "+0") return true;
  if (word.starts_with('+')) word.remove_prefix(1);
  const size_t letters = std::ranges::find_if_not(word, is_letter) - word.begin();
  return to_lower(word) == "x" ||
         (letters >= 1 && letters <= 3 && letters < word.size() && is_digit(word[letters]));
}

bool is_filler(std::string_view word) {
  constexpr std::array kWords{"white", "black", "w", "b", "moves", "turns"};
  return word.find_first_not_of("0123456789.)-*!?") == std::string_view::npos ||
         std::ranges::count(kWords, to_lower(word.substr(0, word.find_last_not_of(".!") + 1))) > 0;
}

std::string_view after_spaces(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

// Takes one word off the front of `text`. Spaces do not end a word around a hyphen or an arrow, or
// in a list of pieces.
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
    const auto is_link = [](char letter) { return letter == '-' || letter == '>'; };
    const bool joins =
        (looks_like_step(word) && (is_link(word.back()) || is_link(ahead.front()))) ||
        (is_take && word.size() == 1 && looks_like_step(ahead)) || word == "+";
    if (joins) text = ahead;
    if (std::string_view(" \t;:/|").find(text.front()) != std::string_view::npos) break;
    word += text.front();
    text.remove_prefix(1);
    // A number can touch its turn, as in `1.e2`.
    if (is_digit(word.front()) && !text.empty() && (is_letter(text.front()) || text.front() == '+'))
      break;
  }
  return word;
}

std::string first_spot(std::string_view text) {
  std::string plain = to_lower(text);
  std::ranges::replace_if(
      plain, [](char letter) { return !is_letter(letter) && !is_digit(letter); }, ' ');
  for (const std::string_view word : split_words(plain)) {
    const bool is_marked = word.size() == 3 && (word.front() == 'g' || word.front() == 'x' ||
                                                potential_lettered(word.front()));
    const auto at = parse_coordinates(word.substr(is_marked ? 1 : 0));
    if (at && at->ring() < kDotRing) return std::string(word);
  }
  return "";
}

// `word` is the first of `rest`. The only steps that name no spot are `x` and `+0`.
bool ends_game(const std::string& word, std::string_view rest) {
  return rest.size() <= kMaxEndingLength && first_spot(word).empty() && to_lower(word) != "x" &&
         word != "+0" && first_spot(rest).empty() && speaks_of_ending(rest);
}

}  // namespace

bool TypedTurns::starts_with_turn(std::string_view line) const {
  TypedTurns trial;
  trial.comments_ = comments_;
  trial.add_line(line.substr(0, kMaxTurnTextLength), 0);
  // A slip in the first turn must not make the whole line count as a title.
  const auto is_push = [](const Part& step) {
    const size_t dash = step.text.find('-');
    return dash != std::string::npos && looks_like_step(step.text) &&
           looks_like_step(step.text.substr(dash + 1));
  };
  if (trial.empty()) return trial.endings_.empty();
  return looks_like_step(trial.steps_.front().text) || std::ranges::any_of(trial.steps_, is_push);
}

std::string TypedTurns::spot_in(std::string_view line) const {
  return first_spot(TypedComments(comments_).strip(line, 0));
}

void TypedTurns::end_game(size_t line) {
  if (!empty()) label_.ending_line = line;
}

void TypedTurns::add_ending(std::string_view text, size_t line) {
  if (endings_.size() == kMaxEndings) throw Error("a game has at most {} results", kMaxEndings);
  endings_.push_back({std::string(text), line});
  end_game(line);
}

void TypedTurns::read_filler(const std::string& word, bool starts_line, size_t line) {
  constexpr size_t kMostDigits = 9;
  const size_t digits = std::ranges::find_if_not(word, is_digit) - word.begin();
  const std::string lower = to_lower(word);
  // A bare number further on could be a clock's reading.
  const bool is_number = digits < word.size()
                             ? word.find_first_not_of(".)", digits) == std::string::npos
                             : starts_line;
  if (digits > 0 && digits <= kMostDigits && is_number)
    label_.number = parse_integer(word.substr(0, digits));
  if (lower == "white" || lower == "w") label_.side = Colour::kWhite;
  if (lower == "black" || lower == "b") label_.side = Colour::kBlack;
  if (word == "1-0" || word == "0-1") add_ending(word, line);
}

void TypedTurns::add_line(std::string_view line, size_t number) {
  const std::string plain = comments_.strip(line, number);
  bool starts_line = true;
  for (std::string_view rest = after_spaces(plain); !rest.empty(); rest = after_spaces(rest)) {
    if (const size_t mark = std::string_view(";:/|,").find(rest.front());
        mark != std::string_view::npos) {
      gap_ = mark < 2 && gap_ != Gap::kNewTurn ? Gap::kJoined : Gap::kNewTurn;
      rest.remove_prefix(1);
      continue;
    }
    const std::string_view from_word = rest;
    std::string word = take_word(rest);
    if (ends_game(word, from_word)) {
      add_ending(from_word, number);
      break;
    }
    const bool is_first = std::exchange(starts_line, false);
    if (is_filler(word)) {
      read_filler(word, is_first, number);
      gap_ = Gap::kNewTurn;
      continue;
    }
    if (steps_.size() == kMaxSteps)
      throw Error("the game is longer than {} turns", kMaxRecordTurns);
    word.erase(word.find_last_not_of(".!?") + 1);
    steps_.push_back(
        {std::move(word), std::exchange(gap_, Gap::kSpace), number, std::exchange(label_, {})});
  }
  gap_ = Gap::kNewTurn;
  // A year or a heading labels nothing on the next line.
  label_.side.reset();
  if (!trim(plain).ends_with('.')) label_.number.reset();
}

size_t TypedTurns::count_moves() const { return std::ranges::count_if(steps_, &Part::is_move); }

bool TypedTurns::numbers_a_later_turn() const {
  return !empty() && std::any_of(steps_.begin() + 1, steps_.end(),
                                 [](const Part& step) { return step.label.number.has_value(); });
}

bool TypedTurns::starts_with_gipf() const {
  return !empty() && (steps_.front().text.front() | 32) == 'g' && steps_.front().text.size() > 1 &&
         is_letter(steps_.front().text[1]);
}

bool TypedTurns::enters_potentials() const {
  return std::ranges::any_of(steps_, [](const Part& step) {
    const std::string lower = to_lower(step.text);
    return potential_lettered(lower.front()) && looks_like_step(lower) && is_letter(lower[1]);
  });
}

// Plays one turn, and returns the first step of the next. A take or an extra push between two moves
// goes with the move that it is written closer to. If neither is closer, it goes with the first,
// provided that is legal.
size_t TypedTurns::play_turn(AnyGame& game, size_t first) const {
  size_t push = first;
  while (push + 1 < steps_.size() && !steps_[push].is_move() && push < first + kMaxTakeSteps)
    ++push;
  size_t last = push;
  while (last + 1 < steps_.size() && !steps_[last + 1].is_move() && last < push + kMaxTakeSteps)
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

void TypedTurns::play(AnyGame& game) const {
  constexpr auto kOneGame = "; a file of typed turns holds one whole game";
  TurnNumbers numbers;
  size_t numbered_line = 0;
  for (size_t step = 0; step < steps_.size();) {
    const size_t line = steps_[step].line;
    const auto& [number, side, ending_line] = steps_[step].label;
    if (ending_line > 0)
      throw RecordError(line, game,
                        fmt::format("the game has ended at line {}{}", ending_line, kOneGame));
    if (number && !numbers.accept(*number, game)) {
      throw RecordError(
          line, game,
          fmt::format("the number {} does not fit the turns before it{}", *number, kOneGame));
    }
    if (number) numbered_line = line;
    if (side && *side != game.mover())
      throw RecordError(line, game, fmt::format("it is marked as {}'s", colour_name(*side)));
    if (game.length() == kMaxRecordTurns)
      throw RecordError(steps_[step].line, game,
                        fmt::format("the game is longer than {} turns", kMaxRecordTurns));
    step = play_turn(game, step);
  }
  if (numbers.is_in_doubt()) {
    throw Error(
        "line {}: a move number is skipped, so turns may be missing; if none is, remove the "
        "numbers",
        numbered_line);
  }
}

}  // namespace gipfel
