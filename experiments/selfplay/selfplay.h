#pragma once

#include "harness/experiment.h"

namespace gipfel {

Kind selfplay_kind();

// Adds the plots of self-play's games, which training's report has too.
void plot_selfplay(Report& report);

}  // namespace gipfel
