#pragma once

#include "core/hand.h"
#include "core/position.h"

namespace gipfel {

enum class RuleSet : uint8_t { kBasic, kStandard, kTournament, kUltimate };

// A layout holds the pieces that are on the board at the start.
struct Layout {
  ByColour<Bitboard> pieces;
  Bitboard gipfs = 0;

  bool operator==(const Layout&) const = default;
};

constexpr Layout corner_layout(bool as_gipfs) {
  const auto three = [](Coordinates first, Coordinates second, Coordinates third) {
    return bit(spot_at(first)) | bit(spot_at(second)) | bit(spot_at(third));
  };
  const Bitboard white = three({-3, 0}, {0, -3}, {3, 3});  // b5, e2, h5
  const Bitboard black = three({-3, -3}, {0, 3}, {3, 0});  // b2, e8, h2
  return {{{white, black}}, as_gipfs ? white | black : 0};
}

// This says how many GIPF pieces a side brings in on its first turns.
struct GipfEntries {
  uint8_t least = 0;
  uint8_t most = 0;

  bool operator==(const GipfEntries&) const = default;
};

// The rules of a game are an official rule set, or a variant of one.
struct Rules {
  RuleSet base = RuleSet::kStandard;
  ByColour<uint8_t> reserve{{12, 12}};
  ByColour<GipfEntries> gipf_entries{};
  Colour first = Colour::kWhite;
  uint8_t row_length = 4;       // 3 to 5
  uint8_t captures_to_win = 0;  // A GIPF piece counts as two. At 0, captures alone never win.
  bool last_gipf_loses = true;
  bool must_take_gipfs = false;
  bool takes_extensions = true;
  bool pie = false;   // After the first turn, the other player may swap sides.
  Hand potentials{};  // each side's hand at the start
  Layout layout = corner_layout(true);

  static Rules of(RuleSet base);

  bool has_potentials() const { return potentials != Hand{}; }
  // The pie rule changes only who plays each side, so positions do not depend on it.
  Rules without_pie() const {
    Rules rules = *this;
    rules.pie = false;
    return rules;
  }
  // Returns the start position, without the potentials in hand.
  Position start() const;
  // Throws an Error that gives the reason, if the rules make no sense.
  void check() const;

  // Returns whether the side has lost through what was taken from it, which ends a turn at once.
  bool is_beaten(const Position& position, Colour side) const {
    return (last_gipf_loses && position.has_lost_last_gipf(side)) ||
           (captures_to_win != 0 && lost_material(position, side) >= captures_to_win);
  }
  int starting_material(Colour side) const {
    return reserve[side] + count(layout.pieces[side]) + count(layout.pieces[side] & layout.gipfs);
  }
  int lost_material(const auto& position, Colour side) const {
    return starting_material(side) - position.material(side);
  }

  // Returns the pieces that a row of `owner` can extend through.
  Bitboard row_reach(const Position& position, Colour owner) const {
    return takes_extensions ? position.occupied() : position.pieces[owner];
  }

  // Returns whether the two sets of rules differ at most in their start position.
  bool plays_like(const Rules& other) const;
  // Throws an Error for a variant that changes more than the start position.
  void check_allows_potentials() const;

  bool operator==(const Rules&) const = default;
};

}  // namespace gipfel
