#include "core/records/boardspace_setup.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace gipfel {
namespace {

// The site gave each side the wrong number of pieces in some of its first months.
struct SitePeriod {
  std::string_view until;
  std::array<int, 3> pieces;  // in Basic, Standard and Tournament
};
constexpr std::array<SitePeriod, 9> kSitePeriods{{{"2009-01-16 17:00", {16, 16, 16}},
                                                  {"2009-02-07 04:17", {15, 18, 15}},
                                                  {"2009-02-07 04:20", {14, 18, 14}},
                                                  {"2009-02-07 05:00", {15, 18, 15}},
                                                  {"2009-02-07 14:30", {14, 18, 14}},
                                                  {"2009-04-19 21:26", {15, 18, 15}},
                                                  {"2009-04-19 21:29", {14, 18, 14}},
                                                  {"2009-05-03 00:00", {15, 18, 15}},
                                                  {"2009-05-04 00:00", {15, 18, 14}}}};

Rules rules_named(std::string_view setup) {
  const auto words = split_words(setup);
  const std::string name = words.empty() ? "" : to_lower(words[0]);
  if (name == "gipf") return Rules::of(RuleSet::kBasic);
  if (name == "gipf-standard") return Rules::of(RuleSet::kStandard);
  if (name == "gipf-tournament") return Rules::of(RuleSet::kTournament);
  throw Error("the game is {}, not gipf, gipf-standard or gipf-tournament", in_quotes(name));
}

// Turns the site's `Sat Feb 07 04:18:00 UTC 2009` into text that sorts by time. Returns nothing for
// a date of another form.
std::optional<std::string> sortable_date(std::string_view date) {
  constexpr std::array<std::string_view, 12> kMonths{"jan", "feb", "mar", "apr", "may", "jun",
                                                     "jul", "aug", "sep", "oct", "nov", "dec"};
  const auto words = split_words(date);
  if (words.size() < 5 || words.back().size() != 4) return std::nullopt;
  const auto* const month = std::ranges::find(kMonths, to_lower(words[1]));
  if (month == kMonths.end()) return std::nullopt;
  return fmt::format("{}-{:02}-{:0>2} {}", words.back(), month - kMonths.begin() + 1, words[2],
                     words[3]);
}

// Returns how many more pieces each side had than the rules give.
int extra_pieces(const Rules& rules, std::string_view setup, std::string_view date) {
  const auto played = sortable_date(date);
  for (const auto& [until, pieces] : kSitePeriods) {
    if (played && *played < until)
      return pieces[static_cast<size_t>(rules.base)] - rules.starting_material(Colour::kWhite);
  }
  // The third word is the revision of the site's rules, whose first had one piece too many.
  const auto words = split_words(setup);
  return words.size() > 2 && words[2] == "100" ? 1 : 0;
}

}  // namespace

BoardspaceSetup read_boardspace_setup(const std::vector<SgfProperty>& properties) {
  const auto value_of = [&](std::string_view name) {
    const auto found = std::ranges::find(properties, name, &SgfProperty::name);
    return found == properties.end() ? std::string_view() : trim(found->value);
  };
  const auto setup = std::ranges::find(properties, "su", &SgfProperty::name);
  if (setup == properties.end())
    throw Error("this SGF has no SU[gipf…], so it is no Boardspace game of GIPF");
  Rules rules =
      with_place(fmt::format("line {}", setup->line), [&] { return rules_named(setup->value); });
  const int extra = extra_pieces(rules, setup->value, value_of("dt"));
  for (uint8_t& reserve : rules.reserve.items) reserve += extra;

  Position start = rules.start();
  // The colour map gives the first player the black pieces, on the spots where White's would be.
  if (value_of("cm").starts_with('1')) {
    std::ranges::reverse(start.pieces.items);
    start.mover = Colour::kBlack;
  }
  return {rules, start, start.mover};
}

}  // namespace gipfel
