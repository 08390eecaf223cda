#pragma once

#include <cstring>

#include "core/potentials/outline.h"
#include "core/potentials/stack_encoding.h"
#include "core/potentials/stack_rows.h"

// Works out the move features of a turn with potentials.
namespace gipfel {

constexpr void add_piece_features(Sort sort, bool is_own, StackMoveFeatures& move_features) {
  if (!is_own) ++move_features[is_used(sort) ? int{kUsedCaptured} : int{kCaptured}];
  if (sort == Sort::kGipf) ++move_features[is_own ? kGipfsLifted : kGipfsCaptured];
  if (is_loaded(sort)) ++move_features[is_own ? kLoadedLifted : kLoadedCaptured];
  if (is_own && sort == Sort::kSingle) ++move_features[kSinglesReturned];
}

inline void add_take_features(const StackPosition& position, Take taken,
                              StackMoveFeatures& move_features) {
  for_each_taken(position, taken, [&](Spot /*spot*/, Piece piece) {
    add_piece_features(piece.sort, piece.colour == position.mover, move_features);
  });
}

// Move features as the bytes of two words, which stay in registers.
struct MoveFeatureSums {
  std::array<uint64_t, 2> move_features;
  int returned;
};

constexpr MoveFeatureSums feature_sums(const StackMoveFeatures& move_features, int returned) {
  std::array<int8_t, sizeof MoveFeatureSums::move_features> bytes{};
  std::ranges::copy(move_features, bytes.begin());
  return {std::bit_cast<std::array<uint64_t, 2>>(bytes), returned};
}

// For taking the opponent's piece of each sort, and one's own.
inline constexpr auto kFeaturesByPiece = [] {
  std::array<std::array<MoveFeatureSums, kSortCount>, 2> all{};
  for (const bool is_own : {false, true}) {
    for (int number = 0; number < kSortCount; ++number) {
      StackMoveFeatures move_features{};
      add_piece_features(static_cast<Sort>(number), is_own, move_features);
      all[is_own ? 1 : 0][number] =
          feature_sums(move_features, is_own ? worth(static_cast<Sort>(number)) : 0);
    }
  }
  return all;
}();

// As add_take_features, for many takes of top pieces from one position.
class TopTakes {
 public:
  TopTakes(const StackPosition& position, Bitboard spots, const StackMoveFeatures& earlier)
      : start_(feature_sums(earlier, 0)) {
    start_.move_features[0] += uint64_t{1} << (8 * kMakesRow);
    for_each_spot(spots, [&](Spot spot) {
      const Piece piece = position.top(spot);
      by_spot_[static_cast<size_t>(spot)] =
          &kFeaturesByPiece[piece.colour == position.mover ? 1 : 0]
                           [static_cast<size_t>(piece.sort)];
    });
  }

  // Returns the worth that goes back to the reserve.
  int write_features(Bitboard spots, StackMoveFeatures& move_features) const {
    MoveFeatureSums all = start_;
    for_each_spot(spots, [&](Spot spot) {
      const MoveFeatureSums& sums = *by_spot_[static_cast<size_t>(spot)];
      all = {{all.move_features[0] + sums.move_features[0],
              all.move_features[1] + sums.move_features[1]},
             all.returned + sums.returned};
    });
    std::memcpy(move_features.data(), all.move_features.data(), sizeof(uint64_t));
    std::memcpy(&move_features[kMoveFeatureCount], &all.move_features[1], kMoreMoveFeatures);
    return all.returned;
  }

 private:
  std::array<const MoveFeatureSums*, 64> by_spot_;
  MoveFeatureSums start_;
};

inline void add_exposure_features(const Outline& after, StackMoveFeatures& move_features) {
  Bitboard exposed = 0;
  for_each_row(after.other, after.own | after.other, kStackRowLength,
               [&](Bitboard row, int /*step*/) { exposed |= row & after.own; });
  const Bitboard own_gipfs = after.own & after.gipfs;
  move_features[kGivesRow] = 1;
  move_features[kExposed] = static_cast<int8_t>(count(exposed & ~after.used()));
  move_features[kGipfsExposed] = static_cast<int8_t>(count(exposed & own_gipfs));
  move_features[kLoadedExposed] = static_cast<int8_t>(count(exposed & after.loaded));
  move_features[kDecides] = own_gipfs != 0 && (own_gipfs & ~exposed) == 0 ? -1 : 0;
}

}  // namespace gipfel
