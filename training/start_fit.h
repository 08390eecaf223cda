#pragma once

#include "training/train_settings.h"

namespace gipfel {

// How well the model of `start_from` fits the games that a run is about to play.
struct StartFit {
  // This share of the model's training still counts: 1 under rules that it knows or fits as well,
  // and 0 under rules where it must start again.
  double useful_share = 1;
  double game_turns = 0;  // The games last about this long.
};

// Plays a few seeded games under each rule set that the model has not learned, and sees how far
// the search diverges from the policy there. That is far steadier in a few games than the value's
// loss.
StartFit measure_start_fit(const TrainSettings& settings);

}  // namespace gipfel
