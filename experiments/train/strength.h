#pragma once

#include "experiments/train/progress.h"
#include "experiments/train/train_settings.h"

// A training run's matches against `classic`.
namespace gipfel {

// Where a model that has learned something meets `classic` first.
inline constexpr int kTrainedModelsDepth = 3;

// The depth for the match after `last`.
int next_classic_depth(const StrengthMatch& last, const TrainSettings& settings);

struct StrengthTest {
  int64_t step = 0;  // Each step has openings of its own.
  int depth = 1;
  int games = 0;
  // Ends the match early, though never before it has a few games to show.
  std::function<bool()> is_out_of_time;
};

StrengthMatch play_classic(const TrainSettings& settings, const StrengthTest& test,
                           std::shared_ptr<const Evaluator> evaluator, const StopFlag& stop);

// Such as `at 400 simulations, it scores 90.0% (...) in 20 games against classic depth 4`.
std::string strength_text(const StrengthMatch& match);

}  // namespace gipfel
