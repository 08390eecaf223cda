#pragma once

#include "experiments/ladder/ladder.h"
#include "experiments/sweep/sweep.h"
#include "harness/yaml/variants.h"

namespace gipfel {

// How one variant has done.
struct Standing {
  std::vector<double> elos;  // each seed's rating in the last ladder that it played
  int stage = 0;             // the last that it trained in, from 1
  bool dropped = false;
  IfAny<int> ladder = {};  // the stage of that ladder, if it is a later one
  IfAny<double> behind_when_dropped = {};
  // With one seed, this is half the 95% interval of the gap to the leader, from the games alone.
  IfAny<double> games_margin = {};
  IfAny<Estimate> gain_over_start = {};  // This is measured whenever it leads a ladder.

  int rated_stage() const { return ladder.value_or(stage); }
};

GIPFEL_JSON(Standing, elos, stage, dropped, ladder, behind_when_dropped, games_margin,
            gain_over_start)

size_t leader_of(const std::vector<Standing>& standings);

// Drops each variant whose best seed is more than `margin` below the leader's worst, and whose mean
// is behind by more than the seeds' spread explains. Both bars allow for the number of variants.
void drop_hopeless(std::vector<Standing>& standings, double margin);

// Takes a stage's ratings. `players` names each variant's seeds. A variant that did not play keeps
// its standing.
void take_ladder(std::vector<Standing>& standings, std::vector<std::vector<std::string>> players,
                 const LadderResult& ladder, int stage);

// `stage` is the last that has ended, of `stages`. Variants that are not yet rated are left out.
SweepFindings sweep_findings(const std::vector<Variant>& variants,
                             const std::vector<Standing>& standings, int stage, int stages);

}  // namespace gipfel
