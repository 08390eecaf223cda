#pragma once

#include "core/potentials/stack_position.h"
#include "core/rules.h"

namespace gipfel {

// GF1 scores in thousandths. This scale is a thousand times finer, so that scores stay whole
// numbers.
inline constexpr int kClassicScale = 1'000'000;

// This is the evaluation function of GF1, which won the 2001 Computer Olympiad. A potential counts
// as a piece, and as one in reserve while it is in hand.
class ClassicScore {
 public:
  explicit ClassicScore(const Rules& rules) {
    for (const Colour colour : kColours)
      starting_material_[colour] = rules.starting_material(colour) + total(rules.potentials);
  }

  // Returns the mover's score, without taking any waiting row.
  int operator()(const auto& position) const {
    const ByColour<Tally> tallies{
        {tally(position, Colour::kWhite), tally(position, Colour::kBlack)}};
    const auto doubled_worth = [&](Colour side) {
      const Colour other = opponent(side);
      const int lost = starting_material_[other] - tallies[other].reserve - tallies[other].pieces;
      return 40 + 40 * (lost > 0 ? lost : 0) + 2 * tallies[side].pieces +
             tallies[side].doubled_centrality - (tallies[side].has_one_gipf ? 10 : 0);
    };
    const int mine = doubled_worth(position.mover);
    const int theirs = doubled_worth(opponent(position.mover));
    return static_cast<int>(int64_t{kClassicScale} * (mine - theirs) / (mine + theirs));
  }

 private:
  struct Tally {
    int reserve;
    int pieces;  // on the board, with a GIPF piece as two
    int doubled_centrality;
    bool has_one_gipf;
  };

  // For each column and each set of its spots, this table holds the number of spots plus 256 times
  // their bonus for being central.
  static constexpr auto kColumnSums = [] {
    constexpr std::array kRingBonus{5, 2, 1, 0};
    std::array<std::array<uint16_t, 128>, 7> sums{};
    for (int column = 0; column < 7; ++column) {
      for (Bitboard spots = 0; spots < 128; ++spots) {
        for_each_spot((spots << 8 * column) & kAllSpots, [&](Spot spot) {
          sums[column][spots] += 1 + 256 * kRingBonus[coordinates_of(spot).ring()];
        });
      }
    }
    return sums;
  }();

  static int sum_columns(Bitboard spots) {
    int sum = 0;
    for (int column = 0; column < 7; ++column)
      sum += kColumnSums[column][(spots >> 8 * column) & 127];
    return sum;
  }

  static Tally tally(const Position& position, Colour side) {
    const int all = sum_columns(position.pieces[side]);
    const int gipfs = sum_columns(position.pieces[side] & position.gipfs);
    return {position.reserve[side], (all + gipfs) & 255, 2 * (all >> 8) + (gipfs >> 8),
            (gipfs & 255) == 1};
  }

  static Tally tally(const StackPosition& position, Colour side) {
    Position shown = position.tops();
    shown.pieces[side] &= ~position.used();
    Tally counted = tally(shown, side);
    counted.reserve += total(position.hands[side]);
    counted.pieces = position.material(side) + total(position.potentials(side)) - counted.reserve;
    return counted;
  }

  ByColour<int> starting_material_;
};

}  // namespace gipfel
