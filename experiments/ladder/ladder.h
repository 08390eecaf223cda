#pragma once

#include "experiments/match/match.h"

namespace gipfel {

// The arguments replace the defaults of the settings. A sweep passes them, and no document.
Kind ladder_kind(const PairSettings& pairs = {}, uint64_t games = 40,
                 const std::vector<PlayerSettings>& players = {});

struct Rating {
  std::string player;
  Estimate elo;
  int64_t games = 0;
};
GIPFEL_JSON(Rating, player, elo, games)

struct PairingResult {
  std::array<std::string, 2> players;
  Inline<MatchScore> match;
};
GIPFEL_JSON(PairingResult, players, match)

struct LadderResult {
  std::string anchor;
  std::vector<Rating> ratings;  // the best first
  std::vector<PairingResult> pairings;
  std::vector<EngineFault> faults;
};
GIPFEL_JSON(LadderResult, anchor, ratings, pairings, faults)

struct LadderTiming {
  std::map<std::string, double> seconds_per_turn;
};
GIPFEL_JSON(LadderTiming, seconds_per_turn)

struct LadderFindings : FindingsOf<LadderResult, LadderTiming> {
  std::map<std::string, std::string> files() const override;
  void draw(Report& report) const override;
};

}  // namespace gipfel
