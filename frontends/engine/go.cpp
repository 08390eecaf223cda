#include "frontends/engine/go.h"

#include <algorithm>
#include <limits>
#include <map>

#include "base/error.h"
#include "base/numbers.h"
#include "base/text.h"
#include "core/text/turn_text.h"

namespace gipfel {
namespace {

constexpr int64_t kLowest = std::numeric_limits<int64_t>::min();
constexpr int64_t kHighest = std::numeric_limits<int64_t>::max();

struct Argument {
  std::string_view name;
  int64_t min;
  int64_t max;
};
// A runner that lets a game go on can send a clock below zero.
constexpr std::array<Argument, 9> kArguments{{{"p1time", kLowest, kHighest},
                                              {"p2time", kLowest, kHighest},
                                              {"p1inc", 0, kHighest},
                                              {"p2inc", 0, kHighest},
                                              {"movestogo", 0, std::numeric_limits<int>::max()},
                                              {"movetime", 0, kHighest},
                                              {"nodes", 1, kHighest},
                                              {"depth", 1, kMaxGoDepth},
                                              {"perft", 0, kMaxPerftDepth}}};

int64_t read_number(const Argument& argument, std::string_view text) {
  const int64_t number = parse_integer(text);
  if (number < argument.min) throw Error("it must be at least {}", argument.min);
  if (number > argument.max) throw Error("it must be at most {}", argument.max);
  return number;
}

bool is_keyword(const std::string& word) {
  return word == "infinite" || word == "ponder" || word == "searchmoves" ||
         std::ranges::count(kArguments, word, &Argument::name) > 0;
}

using Numbers = std::map<std::string, int64_t>;

std::optional<double> seconds_of(const Numbers& numbers, const std::string& name) {
  const auto found = numbers.find(name);
  if (found == numbers.end()) return std::nullopt;
  return static_cast<double>(found->second) / 1000;
}

void read_times(const Numbers& numbers, Colour mover, double overhead, SearchLimits& limits) {
  const std::string side = mover == Colour::kWhite ? "p1" : "p2";
  if (const auto remaining = seconds_of(numbers, side + "time")) {
    GameClock clock{*remaining, seconds_of(numbers, side + "inc").value_or(0)};
    if (numbers.contains("movestogo"))
      clock.turns_to_go = static_cast<int>(numbers.at("movestogo"));
    limits.keep_within(time_for_turn(clock, overhead));
  }
  if (const auto movetime = seconds_of(numbers, "movetime"))
    limits.keep_within({limits.usual_seconds, time_within(*movetime, overhead)});
}

}  // namespace

Go parse_go(std::string_view arguments, const AnyGame& game, double overhead_seconds) {
  const Colour mover = game.mover();
  const auto words = split_words(arguments);
  Go go;
  Numbers numbers;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string name = to_lower(words[i]);
    if (name == "infinite" || name == "ponder") {
      (name == "ponder" ? go.ponder : go.infinite) = true;
      continue;
    }
    if (name == "searchmoves") {
      const auto rest = std::span(words).subspan(i + 1);
      const auto keyword = std::ranges::find_if(rest, is_keyword, to_lower);
      go.root_turns = with_place("go searchmoves", [&] {
        return parse_alternatives(game.rules(), game.position(), {rest.begin(), keyword},
                                  ForcedTakes::kMustBeWritten);
      });
      i += go.root_turns.size();
      continue;
    }
    const auto* const argument = std::ranges::find(kArguments, name, &Argument::name);
    if (argument == kArguments.end()) throw Error("go has no argument {}", in_quotes(words[i]));
    if (++i == words.size()) throw Error("go {}: the number is missing", name);
    numbers[name] = with_place("go " + name, [&] { return read_number(*argument, words[i]); });
  }

  if (numbers.contains("perft")) {
    if (words.size() > 2) throw Error("go perft takes no other argument");
    go.perft = static_cast<int>(numbers["perft"]);
    return go;
  }
  go.infinite |= numbers.empty();
  read_times(numbers, mover, overhead_seconds, go.limits);
  if (numbers.contains("nodes")) go.limits.simulations = numbers["nodes"];
  if (numbers.contains("depth")) go.limits.depth = static_cast<int>(numbers["depth"]);
  if (!go.infinite && go.limits.seconds == 0 && go.limits.simulations == 0 &&
      go.limits.depth == 0) {
    throw Error("go: the mover's clock, {}time, is missing", mover == Colour::kWhite ? "p1" : "p2");
  }
  return go;
}

}  // namespace gipfel
