#pragma once

#include "arena/game_log.h"
#include "harness/experiment.h"

namespace gipfel {

Kind match_kind();

struct SprtResult {
  double llr = 0;
  double lower = 0;
  double upper = 0;
  std::string verdict;
};
GIPFEL_JSON(SprtResult, llr, lower, upper, verdict)

struct MatchResult {
  std::array<std::string, 2> players;
  Inline<MatchScore> match;
  IfAny<SprtResult> sprt;
  std::vector<EngineFault> faults;
};
GIPFEL_JSON(MatchResult, players, match, sprt, faults)

struct MatchTiming {
  std::array<double, 2> seconds_per_turn{};
};
GIPFEL_JSON(MatchTiming, seconds_per_turn)

struct MatchFindings : FindingsOf<MatchResult, MatchTiming> {
  void draw(Report& report) const override;
};

// Every kind that plays matches shares the functions below.

// Adds what a GameLog has written, and says if games were lost to faults.
void mention_game_log(const std::vector<EngineFault>& faults, Findings& found);

void draw_score(Report& report, const std::string& first, const std::string& second,
                const MatchScore& match);
void draw_elo_difference(Report& report, const std::string& first, const std::string& second,
                         const MatchScore& match);
void draw_turn_time(Report& report, const std::string& player, double seconds);
void draw_faults(Report& report, const std::vector<EngineFault>& faults);

// Returns a text such as `61.5 (54.6 to 68.0)`.
std::string interval_text(const Estimate& estimate, double scale, int decimals);

}  // namespace gipfel
