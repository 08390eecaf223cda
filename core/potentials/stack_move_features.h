#pragma once

#include <cstring>

#include "core/potentials/outline.h"
#include "core/potentials/stack_encoding.h"
#include "core/potentials/stack_rows.h"

// These functions work out the move features of a turn with potentials.
namespace gipfel {

constexpr void add_piece_features(PieceType type, bool is_own, StackMoveFeatures& move_features) {
  if (!is_own) ++move_features[is_used(type) ? int{kUsedCaptured} : int{kCaptured}];
  if (type == PieceType::kGipf) ++move_features[is_own ? kGipfsLifted : kGipfsCaptured];
  if (is_loaded(type)) ++move_features[is_own ? kLoadedLifted : kLoadedCaptured];
  if (is_own && type == PieceType::kSingle) ++move_features[kSinglesReturned];
}

inline void add_take_features(const StackPosition& position, Take taken,
                              StackMoveFeatures& move_features) {
  for_each_taken(position, taken, [&](Spot /*spot*/, Piece piece) {
    add_piece_features(piece.type, piece.colour == position.mover, move_features);
  });
}

// This holds move features as the bytes of two words, which stay in registers.
struct MoveFeatureSums {
  std::array<uint64_t, 2> move_features;
  int returned;
};

constexpr MoveFeatureSums feature_sums(const StackMoveFeatures& move_features, int returned) {
  std::array<int8_t, sizeof MoveFeatureSums::move_features> bytes{};
  std::ranges::copy(move_features, bytes.begin());
  return {std::bit_cast<std::array<uint64_t, 2>>(bytes), returned};
}

// This table gives the features of taking a piece of each type, the opponent's or one's own.
inline constexpr auto kFeaturesByPiece = [] {
  std::array<std::array<MoveFeatureSums, kPieceTypeCount>, 2> all{};
  for (const bool is_own : {false, true}) {
    for (int number = 0; number < kPieceTypeCount; ++number) {
      StackMoveFeatures move_features{};
      add_piece_features(static_cast<PieceType>(number), is_own, move_features);
      all[is_own ? 1 : 0][number] =
          feature_sums(move_features, is_own ? worth(static_cast<PieceType>(number)) : 0);
    }
  }
  return all;
}();

// This does the work of add_take_features for many takes of top pieces from one position.
class TopTakes {
 public:
  TopTakes(const StackPosition& position, Bitboard spots, const StackMoveFeatures& earlier)
      : start_(feature_sums(earlier, 0)) {
    start_.move_features[0] += uint64_t{1} << (8 * kMakesRow);
    for_each_spot(spots, [&](Spot spot) {
      const Piece piece = position.top(spot);
      by_spot_[static_cast<size_t>(spot)] =
          &kFeaturesByPiece[piece.colour == position.mover ? 1 : 0]
                           [static_cast<size_t>(piece.type)];
    });
  }

  // Writes the take's features, and returns how many pieces go back to the reserve.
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
