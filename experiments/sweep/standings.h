#pragma once

#include "experiments/run/run.h"
#include "experiments/sweep/variants.h"

namespace gipfel {

// How one variant has done.
struct Standing {
  std::vector<double> elos;  // each seed's rating in the last ladder that it played
  int stage = 0;             // that ladder's, from 1
  bool dropped = false;
};

void to_json(Json& json, const Standing& standing);
void from_json(const Json& json, Standing& standing);

// Drops each variant whose best seed is more than `margin` below the leader's worst, and whose mean
// is behind by more than the seeds' spread explains. Both bars allow for the number of variants.
void drop_hopeless(std::vector<Standing>& standings, double margin);

// `stage` is the last that has ended, of `stages`.
Findings sweep_findings(const std::vector<Variant>& variants,
                        const std::vector<Standing>& standings, int stage, int stages);
std::string sweep_csv(const Findings& findings);

}  // namespace gipfel
