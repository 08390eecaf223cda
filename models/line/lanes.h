#pragma once

#include <algorithm>

#include "core/position.h"

// The board as the `line` network sees it: a unit, which is a vector, for each spot and each push.
namespace gipfel {

inline constexpr int kShortestLine = 4;
inline constexpr int kLongestLine = 7;

// Spots and pushes each fill whole vectors of 16 units. The units left over stay zero.
inline constexpr int kFirstPushUnit = 48;
inline constexpr int kUnitCount = 96;
inline constexpr int kSpareUnit = kSpotCount;

constexpr int push_unit(int push) { return kFirstPushUnit + push; }

// A push's spots, as units, from the entry on; then kSpareUnit.
struct Lane {
  std::array<uint8_t, kLongestLine + 1> spots{};
  int length = 0;
};

inline constexpr auto kLanes = [] {
  std::array<Lane, kPushCount> lanes{};
  for (int push = 0; push < kPushCount; ++push) {
    Lane& lane = lanes[push];
    lane.spots.fill(kSpareUnit);
    for_each_spot(line_of(static_cast<Push>(push)).spots, [&](Spot spot) {
      lane.spots[lane.length++] = static_cast<uint8_t>(ordinal(spot));
    });
    if (!rises(static_cast<Push>(push)))
      std::reverse(lane.spots.begin(), lane.spots.begin() + lane.length);
  }
  return lanes;
}();

// Units that a symmetry can exchange are of one kind. Spots: the centre, the first ring, and the
// corners and the sides of the second and of the third. Then pushes, by their line's length.
inline constexpr int kSpotKinds = 6;
inline constexpr int kKindCount = kSpotKinds + kLongestLine - kShortestLine + 1;

// kKindCount for the units that are left over.
inline constexpr auto kUnitKinds = [] {
  std::array<uint8_t, kUnitCount> kinds{};
  kinds.fill(kKindCount);
  for_each_spot(kAllSpots, [&](Spot spot) {
    const Coordinates at = coordinates_of(spot);
    const bool is_corner = at.x == 0 || at.y == 0 || at.x == at.y;
    kinds[ordinal(spot)] =
        static_cast<uint8_t>(at.ring() < 2 ? at.ring() : 2 * at.ring() - (is_corner ? 2 : 1));
  });
  for (int push = 0; push < kPushCount; ++push)
    kinds[push_unit(push)] = static_cast<uint8_t>(kSpotKinds + kLanes[push].length - kShortestLine);
  return kinds;
}();

struct UnitList {
  std::array<uint8_t, 12> units{};
  int count = 0;
};

inline constexpr auto kUnitsByKind = [] {
  std::array<UnitList, kKindCount> lists{};
  for (int unit = 0; unit < kUnitCount; ++unit) {
    if (kUnitKinds[unit] == kKindCount) continue;
    UnitList& list = lists[kUnitKinds[unit]];
    list.units[list.count++] = static_cast<uint8_t>(unit);
  }
  return lists;
}();

// Where each spot lies on its three lines.
struct Crossing {
  uint8_t line = 0;
  std::array<uint8_t, 2> places{};  // from the line's lowest spot, and from its highest
};

inline constexpr auto kCrossings = [] {
  std::array<std::array<Crossing, 3>, kSpotCount> crossings{};
  for (int line = 0; line < kLineCount; ++line) {
    const Lane& lane = kLanes[2 * line];
    for (int place = 0; place < lane.length; ++place) {
      crossings[lane.spots[place]][kLines[line].direction] = {
          static_cast<uint8_t>(line),
          {static_cast<uint8_t>(place), static_cast<uint8_t>(lane.length - 1 - place)}};
    }
  }
  return crossings;
}();

}  // namespace gipfel
