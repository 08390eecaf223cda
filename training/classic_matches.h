#pragma once

#include "arena/pairs.h"
#include "training/progress.h"
#include "training/train_settings.h"

// A training run's matches against `classic`.
namespace gipfel {

// Returns the depth for the match after `last`.
int next_classic_depth(const ClassicMatch& last, const TrainSettings& settings);

// The last match stays at the depth of the one before, whose pace is known.
int final_classic_depth(const ClassicMatch& last, const TrainSettings& settings);
// Estimates how long that match will take.
double final_classic_seconds(const ClassicMatch& last, const TrainSettings& settings,
                             const Evaluator& evaluator, int threads);

struct ClassicTest {
  int64_t step = 0;  // Each step has openings of its own.
  int depth = 1;
  int games = 0;
  // Ends the match early, though never before it has a few games to show.
  std::function<bool()> is_out_of_time;
  Workers workers;
};

ClassicMatch play_classic(const TrainSettings& settings, const ClassicTest& test,
                          std::shared_ptr<const Evaluator> evaluator, const RunContext& run);

// The text is such as `At 400 simulations, it scores 90.0% (...) in 20 games against classic depth
// 4`.
std::string classic_match_text(const ClassicMatch& match);

}  // namespace gipfel
