#pragma once

#include <cstring>

#include "core/potentials/outline.h"
#include "core/potentials/stack_route.h"
#include "core/potentials/stack_rows.h"

// Works out the facts of a turn with potentials.
namespace gipfel {

constexpr void add_piece_facts(Sort sort, bool is_own, StackFacts& facts) {
  if (!is_own) ++facts[is_used(sort) ? int{kUsedCaptured} : int{kCaptured}];
  if (sort == Sort::kGipf) ++facts[is_own ? kGipfsLifted : kGipfsCaptured];
  if (is_loaded(sort)) ++facts[is_own ? kLoadedLifted : kLoadedCaptured];
  if (is_own && sort == Sort::kSingle) ++facts[kSinglesReturned];
}

inline void add_take_facts(const StackPosition& position, Take taken, StackFacts& facts) {
  for_each_taken(position, taken, [&](Spot /*spot*/, Piece piece) {
    add_piece_facts(piece.sort, piece.colour == position.mover, facts);
  });
}

// Facts as the bytes of two words, which stay in registers.
struct FactSums {
  std::array<uint64_t, 2> facts;
  int returned;
};

constexpr FactSums fact_sums(const StackFacts& facts, int returned) {
  std::array<int8_t, sizeof FactSums::facts> bytes{};
  std::ranges::copy(facts, bytes.begin());
  return {std::bit_cast<std::array<uint64_t, 2>>(bytes), returned};
}

// For taking the opponent's piece of each sort, and one's own.
inline constexpr auto kFactsByPiece = [] {
  std::array<std::array<FactSums, kSortCount>, 2> all{};
  for (const bool is_own : {false, true}) {
    for (int number = 0; number < kSortCount; ++number) {
      StackFacts facts{};
      add_piece_facts(static_cast<Sort>(number), is_own, facts);
      all[is_own ? 1 : 0][number] = fact_sums(facts, is_own ? worth(static_cast<Sort>(number)) : 0);
    }
  }
  return all;
}();

// As add_take_facts, for many takes of top pieces from one position.
class TopTakes {
 public:
  TopTakes(const StackPosition& position, Bitboard spots, const StackFacts& earlier)
      : start_(fact_sums(earlier, 0)) {
    start_.facts[0] += uint64_t{1} << (8 * kMakesRow);
    for_each_spot(spots, [&](Spot spot) {
      const Piece piece = position.top(spot);
      by_spot_[static_cast<size_t>(spot)] =
          &kFactsByPiece[piece.colour == position.mover ? 1 : 0][static_cast<size_t>(piece.sort)];
    });
  }

  // Returns the worth that goes back to the reserve.
  int write_facts(Bitboard spots, StackFacts& facts) const {
    FactSums all = start_;
    for_each_spot(spots, [&](Spot spot) {
      const FactSums& sums = *by_spot_[static_cast<size_t>(spot)];
      all = {{all.facts[0] + sums.facts[0], all.facts[1] + sums.facts[1]},
             all.returned + sums.returned};
    });
    std::memcpy(facts.data(), all.facts.data(), sizeof(uint64_t));
    std::memcpy(&facts[kFactCount], &all.facts[1], kMoreFacts);
    return all.returned;
  }

 private:
  std::array<const FactSums*, 64> by_spot_;
  FactSums start_;
};

inline void add_exposure_facts(const Outline& after, StackFacts& facts) {
  Bitboard exposed = 0;
  for_each_row(after.other, after.own | after.other, kStackRowLength,
               [&](Bitboard row, int /*step*/) { exposed |= row & after.own; });
  const Bitboard own_gipfs = after.own & after.gipfs;
  facts[kGivesRow] = 1;
  facts[kExposed] = static_cast<int8_t>(count(exposed & ~after.used()));
  facts[kGipfsExposed] = static_cast<int8_t>(count(exposed & own_gipfs));
  facts[kLoadedExposed] = static_cast<int8_t>(count(exposed & after.loaded));
  facts[kDecides] = own_gipfs != 0 && (own_gipfs & ~exposed) == 0 ? -1 : 0;
}

}  // namespace gipfel
