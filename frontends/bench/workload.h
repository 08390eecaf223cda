#pragma once

#include "models/model.h"
#include "selfplay/generator.h"

// The single measurements of `gipfel bench`. Each takes about `seconds`, and gives a rate a second.
namespace gipfel {

// Self-play with its default settings, on the current arena's threads. Returns the time that it
// really took.
double play_for(std::shared_ptr<const Evaluator> evaluator, double seconds,
                const Rules& rules = {});
// Counts the simulations of that which reach the network, which is nearly all.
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

// A model with games of its own, and a stretch of the leaves that their searches evaluated.
class Workload {
 public:
  explicit Workload(Model model);

  const Model& model() const { return model_; }

  double evaluations(const Evaluator& evaluator, size_t batch, double seconds);
  // In an arena of one thread.
  TimeShares selfplay_time(double seconds) const;
  // Of PUCT, as the engine runs it, on the same few positions each time.
  PlayFigures play(int threads, double seconds) const;
  double learned_samples(bool with_stock_adamw, double seconds) const;
  double classic_turns(int depth, double seconds) const;
  // Over the positions of the games.
  Agreement agreement(const Evaluator& first, const Evaluator& second) const;

 private:
  Model model_;
  std::vector<PlayedGame> games_;
  std::vector<Position> searched_;
  std::vector<LeafOf<Gipf>> leaves_;
};

}  // namespace gipfel
