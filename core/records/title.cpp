#include "core/records/title.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "base/text.h"
#include "core/records/typed_text.h"

namespace gipfel {
namespace {

constexpr size_t kMostWordsInName = 4;

bool is_versus(std::string_view word) {
  return std::ranges::count(std::array{"v", "v.", "vs", "vs.", "versus"}, to_lower(word)) > 0;
}

// A dash, a place, or a number such as a score or a date ends a name.
bool ends_name(std::string_view word) {
  return word == "-" || word == "at" || word == "in" || word == "on" || is_digit(word.front());
}

// A dash also parts a title such as `Club night - second game`, so only what looks like a name is
// taken for one.
bool looks_like_name(std::span<const std::string_view> words) {
  const auto is_lower = [](std::string_view word) { return word[0] >= 'a' && word[0] <= 'z'; };
  const auto is_of_event = [](std::string_view word) {
    return std::ranges::count(std::array{"gipf", "game", "round", "club", "final", "basic",
                                         "standard", "tournament", "ultimate"},
                              to_lower(word)) > 0;
  };
  return !words.empty() && words.size() <= kMostWordsInName &&
         std::ranges::none_of(words, is_of_event) && (words.size() == 1 || !is_lower(words.back()));
}

std::optional<ByColour<std::string>> players_in_clause(std::string_view clause) {
  const auto words = split_words(clause);
  auto between = std::ranges::find_if(words, is_versus);
  if (between == words.end()) between = std::ranges::find(words, "-");
  if (between == words.end()) return std::nullopt;
  auto first = between;
  while (first != words.begin() && !ends_name(*(first - 1))) --first;
  const auto last = std::find_if(between + 1, words.end(), ends_name);
  if (!looks_like_name({first, between}) || !looks_like_name({between + 1, last}))
    return std::nullopt;
  return ByColour<std::string>{{join({first, between}, " "), join({between + 1, last}, " ")}};
}

}  // namespace

std::optional<ByColour<std::string>> players_in_title(std::string_view line) {
  // A long dash needs no spaces to part two names, as a hyphen does.
  constexpr std::string_view kDash = "–";
  std::string spaced(line);
  for (size_t at = 0; (at = spaced.find(kDash, at)) != std::string::npos;)
    spaced.replace(at, kDash.size(), " - ");
  std::string plain = TypedComments().strip(spaced, 0);
  std::ranges::replace_if(
      plain, [](char letter) { return letter == ':' || letter == ';' || letter == '|'; }, ',');
  const std::string lower = to_lower(in_ascii(line));
  for (const std::string_view clause : split(plain, ',')) {
    auto players = players_in_clause(clause);
    if (!players) continue;
    auto& [first, second] = players->items;
    if (lower.find(to_lower(first) + " (black") != std::string::npos ||
        lower.find(to_lower(second) + " (white") != std::string::npos)
      std::swap(first, second);
    return players;
  }
  return std::nullopt;
}

}  // namespace gipfel
