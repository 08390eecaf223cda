#include "core/rules.h"

#include <algorithm>

#include "base/error.h"
#include "core/rows.h"

namespace gipfel {
namespace {

void check_side(const Rules& rules, Colour side) {
  const Position start = rules.start();
  const std::string name(colour_name(side));
  const int least = rules.gipf_entries[side].least;
  if (start.material(side) > kMaxMaterial) {
    throw Error("with the pieces on the board, {} would have {} pieces; the most is {}", name,
                start.material(side), kMaxMaterial);
  }
  if (least > rules.gipf_entries[side].most)
    throw Error("the least GIPF pieces that {} enters is more than the most", name);
  if (2 * least > rules.reserve[side]) {
    throw Error("{}'s reserve needs two pieces for each GIPF piece that must enter, so {}", name,
                2 * least);
  }
  if (rules.last_gipf_loses && start.has_lost_last_gipf(side)) {
    throw Error(
        "{} has no GIPF piece and need not enter one, so has lost before the first turn; give it "
        "one, or set last_gipf_loses to false",
        name);
  }
  if (has_row(start.pieces[side], rules.row_length))
    throw Error("the layout has a row for {} before the first turn", name);
  if (rules.captures_to_win > start.material(side)) {
    throw Error("captures_to_win is {}, but {} has only {} pieces to lose",
                int{rules.captures_to_win}, name, start.material(side));
  }
}

}  // namespace

Rules Rules::of(RuleSet base) {
  if (base == RuleSet::kBasic || base == RuleSet::kStandard)
    return {.base = base, .layout = corner_layout(base == RuleSet::kStandard)};
  constexpr GipfEntries kAny{1, kMaxGipfs};
  Rules rules{.base = base, .reserve = {{18, 18}}, .gipf_entries = {{kAny, kAny}}, .layout = {}};
  if (base == RuleSet::kUltimate) {
    rules.reserve = {{21, 21}};
    rules.potentials.items.fill(3);
  }
  return rules;
}

Position Rules::start() const {
  Position position;
  position.pieces = layout.pieces;
  position.gipfs = layout.gipfs;
  position.reserve = reserve;
  position.mover = first;
  for (const Colour side : kColours)
    position.set_entries(side, gipf_entries[side].least, gipf_entries[side].most);
  return position;
}

bool Rules::plays_like(const Rules& other) const {
  const auto losing_material = [](const Rules& rules, Colour side) {
    return rules.captures_to_win == 0 ? -1 : rules.starting_material(side) - rules.captures_to_win;
  };
  return row_length == other.row_length && last_gipf_loses == other.last_gipf_loses &&
         must_take_gipfs == other.must_take_gipfs && takes_extensions == other.takes_extensions &&
         std::ranges::all_of(kColours, [&](Colour side) {
           return losing_material(*this, side) == losing_material(other, side);
         });
}

void Rules::check_allows_potentials() const {
  if (!plays_like({}))
    throw Error("potentials combine only with reserve, first, layout and gipf_entries");
}

void Rules::check() const {
  if (has_potentials()) check_allows_potentials();
  for (const Colour side : kColours) check_side(*this, side);
  if (start().occupied() == kAllSpots) throw Error("the layout leaves no line to push");
  if (!start().has_gipf_rules() && (must_take_gipfs || !last_gipf_loses))
    throw Error("a rule about GIPF pieces is changed, but this game has none");
  if (captures_to_win != 0 && !takes_extensions)
    throw Error("without taking extensions nothing is captured, so captures_to_win cannot be met");
}

}  // namespace gipfel
