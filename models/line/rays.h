#pragma once

#include <algorithm>

#include "core/position.h"

// The `line` network has a unit, which is a vector, for each spot and each push.
namespace gipfel {

inline constexpr int kShortestLine = 4;
inline constexpr int kLongestLine = 7;

// Spots and pushes each fill whole vectors of 16 units. The padding units stay zero.
inline constexpr int kFirstPushUnit = 48;
inline constexpr int kUnitCount = 96;
inline constexpr int kSpareUnit = kSpotCount;

constexpr int push_unit(int push) { return kFirstPushUnit + push; }

// A ray lists the units of a push's spots from the entry on, padded with kSpareUnit.
struct Ray {
  std::array<uint8_t, kLongestLine + 1> spots{};
  int length = 0;
};

inline constexpr auto kRays = [] {
  std::array<Ray, kPushCount> rays{};
  for (int push = 0; push < kPushCount; ++push) {
    Ray& ray = rays[push];
    ray.spots.fill(kSpareUnit);
    for_each_spot(line_of(static_cast<Push>(push)).spots, [&](Spot spot) {
      ray.spots[ray.length++] = static_cast<uint8_t>(ordinal(spot));
    });
    if (!rises(static_cast<Push>(push)))
      std::reverse(ray.spots.begin(), ray.spots.begin() + ray.length);
  }
  return rays;
}();

// Units that a symmetry can exchange are of one kind. The spots' kinds are the centre, the first
// ring, and the corners and the sides of the second and of the third. A push's kind is its line's
// length.
inline constexpr int kSpotKinds = 6;
inline constexpr int kKindCount = kSpotKinds + kLongestLine - kShortestLine + 1;

// The padding units have the kind kKindCount.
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
    kinds[push_unit(push)] = static_cast<uint8_t>(kSpotKinds + kRays[push].length - kShortestLine);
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

// A crossing says where a spot lies on one of its three lines.
struct Crossing {
  uint8_t line = 0;
  std::array<uint8_t, 2> places{};  // These count from the line's low and high ends.
};

inline constexpr auto kCrossings = [] {
  std::array<std::array<Crossing, 3>, kSpotCount> crossings{};
  for (int line = 0; line < kLineCount; ++line) {
    const Ray& ray = kRays[2 * line];
    for (int place = 0; place < ray.length; ++place) {
      crossings[ray.spots[place]][kLines[line].direction] = {
          static_cast<uint8_t>(line),
          {static_cast<uint8_t>(place), static_cast<uint8_t>(ray.length - 1 - place)}};
    }
  }
  return crossings;
}();

}  // namespace gipfel
