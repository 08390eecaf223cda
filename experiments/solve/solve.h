#pragma once

#include "experiments/balance/balance.h"

namespace gipfel {

Kind solve_kind();

// How far a variant is from the study's `rules`.
struct RulesChange {
  int settings = 0;  // that differ
  int steps = 0;     // by which numbers differ in all; any other difference is one
};
GIPFEL_JSON(RulesChange, settings, steps)

// A candidate's rate comes from the search's games, which flatter the winner.
struct CandidateResult {
  std::string variant;
  std::string rules;
  RulesChange change;
  Inline<WinRate> rate;
};
GIPFEL_JSON(CandidateResult, variant, rules, change, rate)

// The result of the search for one of the players.
struct Solution {
  std::string player;
  int64_t search_games = 0;
  int64_t grid_games = 0;  // if every candidate had the most
  std::vector<CandidateResult> candidates;
  std::optional<RowResult> winner;  // by fresh games alone
  // With `black` given, this is White's advantage under `rules`, also measured by fresh games.
  std::optional<Estimate> elo_gap;
  // Black's extra pieces less White's, if the winner changes only the reserves.
  std::optional<int> handicap;
};
GIPFEL_JSON(Solution, player, search_games, grid_games, candidates, winner, elo_gap, handicap)

struct SolveResult {
  std::vector<Solution> solutions;
};
GIPFEL_JSON(SolveResult, solutions)

struct SolveFindings : FindingsOf<SolveResult, BalanceTiming> {
  std::map<std::string, std::string> files() const override;
  void draw(Report& report) const override;
};

// Returns a text such as `2 more pieces for Black`.
std::string handicap_text(int pieces);

}  // namespace gipfel
