#pragma once

#include <vector>

#include "models/network/heads.h"
#include "models/network/weights.h"

// The LibTorch network and the ONNX export both read the transformer's shape from here.
namespace gipfel {

inline constexpr NetworkSize kTransformerChannels{"channels", 64, 8, 1024,
                                                  "the size of each spot's state."};
inline constexpr NetworkSize kTransformerLayers{"layers", 4, 1, 32, "how many blocks."};
inline constexpr NetworkSize kTransformerHeads{"heads", 4, 1, 32,
                                               "attention heads; they must divide `channels`."};

inline constexpr int kOffsetSpan = 13;  // Two spots are -6 to 6 apart in x and in y.
// Attention has a bias for each offset between spots, and then for spot to summary, summary to spot
// and summary to itself.
inline constexpr int kOffsetKinds = kOffsetSpan * kOffsetSpan + 3;
// A spot scores an appearance and six directions of push, for a single and for a GIPF piece.
inline constexpr int kOutputsPerSpot = 14;

inline constexpr int64_t kTokens = kSpotCount + 1;  // The summary token is the last.

// Returns the index of each query's learned bias for each key, as [kTokens * kTokens].
inline std::vector<int64_t> offset_kinds() {
  constexpr int kReach = kOffsetSpan / 2;
  std::vector<int64_t> kinds;
  for_each_spot(kAllSpots, [&](Spot query) {
    for_each_spot(kAllSpots, [&](Spot key) {
      const Coordinates offset = coordinates_of(key) - coordinates_of(query);
      kinds.push_back((offset.x + kReach) * kOffsetSpan + offset.y + kReach);
    });
    kinds.push_back(kOffsetKinds - 3);
  });
  kinds.insert(kinds.end(), kSpotCount, kOffsetKinds - 2);
  kinds.push_back(kOffsetKinds - 1);
  return kinds;
}

// Returns each action's place among the spots' outputs. A push is scored by the spot where it
// enters.
inline std::vector<int64_t> action_sources() {
  std::vector<int64_t> sources(kActionCount);
  for (const bool gipf : {false, true}) {
    const auto first = [&](Spot spot) {
      return ordinal(spot) * kOutputsPerSpot + (gipf ? kOutputsPerSpot / 2 : 0);
    };
    for_each_spot(kAllSpots, [&](Spot spot) {
      sources[static_cast<size_t>(appearance_action(spot, gipf))] = first(spot);
    });
    for (int number = 0; number < kPushCount; ++number) {
      const auto push = static_cast<Push>(number);
      sources[static_cast<size_t>(push_action(push, gipf))] =
          first(entry_of(push)) + 1 + 2 * line_of(push).direction + (rises(push) ? 0 : 1);
    }
  }
  return sources;
}

}  // namespace gipfel
