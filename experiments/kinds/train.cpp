#include <fmt/format.h>

#include "experiments/experiment.h"
#include "experiments/play/rough_time.h"
#include "experiments/train/trainer.h"

namespace gipfel {
namespace {

// A sample learned from takes about as long as this many simulations.
constexpr double kSimulationsPerLearnedSample = 9;

class Train : public Experiment {
 public:
  void declare(Schema& schema) override { settings_.declare(schema); }

  bool may_change(const std::string& path) const override {
    return path != "seed" && path != "start_from" && !path.starts_with("network") &&
           !path.starts_with("shards");
  }

  Plan plan() const override {
    std::vector<std::string> sources;
    if (!settings_.shards.empty())
      sources.push_back(concat(settings_.shard_files.size(), " shards"));
    if (settings_.plays()) {
      sources.push_back(fmt::format("self-play ({}) at {} simulations a turn",
                                    join(settings_.rules.names(), "; "),
                                    settings_.selfplay.simulations));
    }
    const Device device = device_for(settings_.network, settings_.device);
    return {fmt::format("Train a network ({}) from {}, on {}, with the {}.",
                        shape_text(settings_.network),
                        settings_.start_from.empty() ? "random weights" : settings_.start_from,
                        join(sources, ", then "), device == Device::kCuda ? "GPU" : "CPU"),
            rough_seconds() * settings_.budget.pause_at};
  }

  Findings perform(Run& run) override { return Trainer(settings_, run).train(); }

 private:
  double rough_seconds() const {
    const Budget& budget = settings_.budget;
    const double share = settings_.selfplay.full_search_share;
    double samples = INFINITY;
    if (budget.games > 0) samples = static_cast<double>(budget.games) * kUsualGameTurns * share;
    if (budget.positions > 0) samples = std::min(samples, static_cast<double>(budget.positions));
    if (!settings_.plays()) {
      GameStats first;
      first.add(settings_.first_games());
      samples =
          std::min(samples, static_cast<double>(first.samples * std::ssize(settings_.shard_files)));
    }
    double most = budget.seconds > 0 ? budget.seconds : INFINITY;
    if (budget.cpu_seconds > 0) most = std::min(most, budget.cpu_seconds / thread_count());
    if (std::isinf(samples)) return most;
    const double playing = settings_.plays() ? settings_.selfplay.mean_simulations() / share : 0;
    const double learning = kSimulationsPerLearnedSample * settings_.training.reuse;
    const double learners = std::clamp(settings_.training.batch / kLineSlice, 1, thread_count());
    const auto evaluator =
        make_evaluator(random_model(settings_.network, 0), settings_.inference, settings_.device);
    const double seconds = samples * rough_simulation_seconds(*evaluator) *
                           std::max((playing + learning) / thread_count(), learning / learners);
    return std::min(seconds, most);
  }

  TrainSettings settings_;
};

}  // namespace

Kind train_kind() {
  return {"train", "Train a player by self-play, or from shards.", make_experiment<Train>};
}

}  // namespace gipfel
