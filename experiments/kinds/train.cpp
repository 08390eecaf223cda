#include <fmt/format.h>

#include "experiments/experiment.h"
#include "experiments/play/time_estimates.h"
#include "experiments/train/continuation.h"
#include "experiments/train/trainer.h"

namespace gipfel {
namespace {

class Train : public Experiment {
 public:
  void declare(Schema& schema) override { settings_.declare(schema); }

  bool may_change(const std::string& path) const override {
    return path != "seed" && path != "start_from" && !path.starts_with("network") &&
           !path.starts_with("shards");
  }

  void prepare_to_resume(Value& given, Value& stored) override {
    settings_.resumes = true;
    // The budget says how far this command takes the run.
    std::erase_if(stored.items, [](const Value& item) { return item.key == "budget"; });
    // Beside start_from, the default shape stood for that model's.
    if (given.find("start_from") == nullptr || given.find("network") == nullptr) return;
    NetworkShape asked;
    Schema(asked).read(*given.find("network"));
    if (asked == NetworkShape{}) given.set("network", Value::map());
  }

  Value derived_defaults() const override {
    return continuation_defaults(settings_.start_record, settings_, playing_threads());
  }

  Plan plan() const override {
    std::vector<std::string> sources;
    if (!settings_.shards.empty())
      sources.push_back(fmt::format("{} shards", settings_.shard_files.size()));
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
            estimated_seconds() * settings_.budget.pause_at};
  }

  Findings perform(Run& run) override { return Trainer(settings_, run).train(); }

 private:
  double estimated_seconds() const {
    const Budget& budget = settings_.budget;
    const double samples = settings_.most_samples();
    double most = budget.seconds > 0 ? budget.seconds : INFINITY;
    if (budget.cpu_seconds > 0) most = std::min(most, budget.cpu_seconds / thread_count());
    if (std::isinf(samples)) return most;
    const double work = settings_.simulations_per_sample(settings_.selfplay.simulations);
    const double learning = settings_.learning_per_sample();
    const double learners = std::clamp(settings_.training.batch / kLineSlice, 1, thread_count());
    const auto evaluator =
        make_evaluator(random_model(settings_.network, 0), settings_.inference, settings_.device);
    const double seconds = samples * estimated_simulation_seconds(*evaluator) *
                           std::max(work / thread_count(), learning / learners);
    return std::min(seconds, most);
  }

  TrainSettings settings_;
};

}  // namespace

Kind train_kind() {
  return {"train", "Train a player by self-play, or from shards.", make_experiment<Train>};
}

}  // namespace gipfel
