#pragma once

#include "core/hand.h"
#include "core/position.h"

namespace gipfel {

enum class RuleSet : uint8_t { kBasic, kStandard, kTournament, kUltimate };

// The pieces on the board at the start.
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

// How many GIPF pieces a side brings in, on its first turns.
struct GipfEntries {
  uint8_t least = 0;
  uint8_t most = 0;

  bool operator==(const GipfEntries&) const = default;
};

// What a game is played under: an official rule set, or a variant of one.
struct Rules {
  RuleSet base = RuleSet::kStandard;
  ByColour<uint8_t> reserve{{12, 12}};
  ByColour<GipfEntries> gipf_entries{};
  Colour first = Colour::kWhite;
  uint8_t row_length = 4;       // 3 to 5
  uint8_t captures_to_win = 0;  // with a GIPF piece as two; 0 if captures alone never win
  bool last_gipf_loses = true;
  bool must_take_gipfs = false;
  bool takes_extensions = true;
  bool pie = false;   // After the first turn, the other player may swap sides.
  Hand potentials{};  // each side's at the start
  Layout layout = corner_layout(true);

  static Rules of(RuleSet base);

  bool has_potentials() const { return potentials != Hand{}; }
  // The pie rule changes who plays a side, and no position.
  Rules without_pie() const {
    Rules rules = *this;
    rules.pie = false;
    return rules;
  }
  // Without the hands.
  Position start() const;
  // An Error that gives the reason, if they make no sense.
  void check() const;

  // Whether that side has lost by what was taken from it, which ends a turn at once.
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

  // The pieces that a row of `owner` can run through.
  Bitboard row_reach(const Position& position, Colour owner) const {
    return takes_extensions ? position.occupied() : position.pieces[owner];
  }

  // Whether a position is played alike under both, so that they differ at most in their start.
  bool plays_like(const Rules& other) const;
  // An Error for a variant that changes more than the start.
  void check_allows_potentials() const;

  bool operator==(const Rules&) const = default;
};

}  // namespace gipfel
