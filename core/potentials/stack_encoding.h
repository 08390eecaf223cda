#pragma once

#include "core/potentials/stack_turn.h"
#include "core/turn_list.h"

// A network scores a turn with potentials by the sum of a few actions' logits, and by the turn's
// move features.
namespace gipfel {

// A plane is kSingleActionCount actions, numbered as a single's are. The first two are the base
// game's. Using a potential is two actions on spots: where it leaves, and where it ends.
enum Plane : uint8_t {
  kSinglePlane,
  kGipfPlane,
  kExtraPlane,
  kLeavingPlane,
  kArrivingPlane,  // for a potential that ends on an empty spot
  kCoveringPlane,
  kFirstLoadedPlane,  // one for each kind
};
inline constexpr int kBasePlaneCount = 2;
inline constexpr int kPlaneCount = kFirstLoadedPlane + kPotentialCount;
inline constexpr int kStackActionCount = kPlaneCount * kSingleActionCount;

// Returns the plane for pushing a piece of that type in.
constexpr int plane_of(PieceType type) {
  if (is_loaded(type)) return kFirstLoadedPlane + static_cast<int>(potential_of(type));
  return is_used(type) ? int{kExtraPlane} : static_cast<int>(type);
}

// These features follow those of MoveFeature, which count no used potential as a piece.
enum StackMoveFeature : uint8_t {
  kLoadedCaptured = kMoveFeatureCount,
  kLoadedLifted,
  kLoadedExposed,
  kUsedCaptured,
  kSinglesReturned,
  kCoversWithGipf,
  kStackMoveFeatureCount
};
inline constexpr int kMoreMoveFeatures = int{kStackMoveFeatureCount} - int{kMoveFeatureCount};
using StackMoveFeatures = std::array<int8_t, kStackMoveFeatureCount>;

struct StackActionEncoding {
  StackMoveFeatures move_features{};
  uint8_t action_count = 0;
  uint32_t turn = 0;  // an index into the list's turns()
  std::array<uint16_t, StackTurn::kMostSteps + 1> all_actions{};

  std::span<const uint16_t> actions() const { return {all_actions.data(), action_count}; }
  void add(int plane, Action action) {
    all_actions[action_count++] =
        static_cast<uint16_t>(plane * kSingleActionCount + static_cast<int>(action));
  }
};

}  // namespace gipfel
