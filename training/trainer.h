#pragma once

#include "training/monitor.h"
#include "training/progress_matches.h"

namespace gipfel {

// The training loop: take a round of games from the actors, store it, learn, publish.
class Trainer {
 public:
  // Starts anew, or from a checkpoint and the progress that it held.
  Trainer(const TrainSettings& settings, RunContext& run, std::optional<Checkpoint> last,
          TrainProgress progress)
      : context_(settings, run, std::move(progress)), model_(context_, std::move(last)) {}

  // Throws if a Trainer could not take these settings. It writes nothing.
  static void check(const TrainSettings& settings, RunContext& run,
                    const std::optional<Checkpoint>& last, const TrainProgress& progress);

  void train();

  RunModel& model() { return model_; }
  // Returns the counters, with the times as they are now.
  TrainProgress progress() const;
  // Covers the time since this process took up the run.
  ThreadUse thread_use() const {
    return context_.accounts.use(source_.held_seconds(), context_.settings.plays());
  }

 private:
  void learn_from_rounds();
  void absorb(const Round& round);

  TrainContext context_;
  RunModel model_;
  RoundSource source_{context_.settings, context_.run};
  Replay replay_{context_, model_, source_};
  Publisher publisher_{context_, model_};
  Monitor monitor_{context_, model_, replay_, source_};
  ProgressMatches matches_{context_, model_, publisher_, source_};
};

}  // namespace gipfel
