#pragma once

#include "experiments/sweep/sweep.h"
#include "runs/yaml/variants.h"

namespace gipfel {

// How one variant has done.
struct Standing {
  std::vector<double> elos;  // each seed's rating in the last ladder that it played
  int stage = 0;             // that ladder's, from 1
  bool dropped = false;
};

GIPFEL_JSON(Standing, elos, stage, dropped)

// Drops each variant whose best seed is more than `margin` below the leader's worst, and whose mean
// is behind by more than the seeds' spread explains. Both bars allow for the number of variants.
void drop_hopeless(std::vector<Standing>& standings, double margin);

// `stage` is the last that has ended, of `stages`.
SweepFindings sweep_findings(const std::vector<Variant>& variants,
                             const std::vector<Standing>& standings, int stage, int stages);

}  // namespace gipfel
