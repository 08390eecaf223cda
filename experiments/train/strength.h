#pragma once

#include "experiments/train/progress.h"
#include "experiments/train/train_settings.h"

// A training run's matches against `classic`.
namespace gipfel {

// The depth for the match after `last`.
int next_classic_depth(const StrengthMatch& last, const TrainSettings& settings);

// The last match stays at the depth of the one before, whose pace is known.
int final_classic_depth(const StrengthMatch& last, const TrainSettings& settings);
// Roughly how long that match will take.
double final_classic_seconds(const StrengthMatch& last, const TrainSettings& settings,
                             const Evaluator& evaluator);

struct StrengthTest {
  int64_t step = 0;  // Each step has openings of its own.
  int depth = 1;
  int games = 0;
  // Ends the match early, though never before it has a few games to show.
  std::function<bool()> is_out_of_time;
};

StrengthMatch play_classic(const TrainSettings& settings, const StrengthTest& test,
                           std::shared_ptr<const Evaluator> evaluator, const StopFlag& stop);

// Such as `At 400 simulations, it scores 90.0% (...) in 20 games against classic depth 4`.
std::string strength_text(const StrengthMatch& match);

}  // namespace gipfel
