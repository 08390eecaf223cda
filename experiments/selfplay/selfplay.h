#pragma once

#include "harness/experiment.h"

namespace gipfel {

Kind selfplay_kind();

// The plots of self-play's games, which training has too.
void plot_selfplay(Report& report);

}  // namespace gipfel
