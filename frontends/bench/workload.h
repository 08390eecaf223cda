#pragma once

#include "models/model.h"
#include "selfplay/generator.h"

// These are the measurements of `gipfel bench`. Each takes about `seconds`, and gives a rate per
// second.
namespace gipfel {

// Runs self-play with its default settings, on the current arena's threads. Returns the time that
// it really took.
double play_for(std::shared_ptr<const Evaluator> evaluator, double seconds,
                const Rules& rules = {});
// Returns self-play's simulations per second. It counts those that reach the network, which is
// nearly all.
double measure_selfplay(std::shared_ptr<const Evaluator> evaluator, double seconds,
                        const Rules& rules = {});

struct TimeShares {
  double network = 0;
  double move_generation = 0;
};

struct PlayFigures {
  double simulations_per_second = 0;
  double bytes_per_simulation = 0;
};

struct Agreement {
  double same_top_turn = 0;
  double value_error = 0;
  size_t positions = 0;
};

// A workload is a model with games of its own, and some of the leaves that their searches
// evaluated.
class Workload {
 public:
  explicit Workload(Model model);

  const Model& model() const { return model_; }

  double evaluations(const Evaluator& evaluator, size_t batch, double seconds);
  // This must be called in an arena of one thread.
  TimeShares selfplay_time(double seconds) const;
  // Measures PUCT as the engine runs it, on the same few positions each time.
  PlayFigures play(int threads, double seconds) const;
  double learned_samples(bool with_stock_adamw, double seconds) const;
  double classic_turns(int depth, double seconds) const;
  // Compares two evaluators over the positions of the games.
  Agreement agreement(const Evaluator& first, const Evaluator& second) const;

 private:
  Model model_;
  std::vector<PlayedGame> games_;
  std::vector<Position> searched_;
  std::vector<LeafOf<Gipf>> leaves_;
};

}  // namespace gipfel
