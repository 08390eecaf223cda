#pragma once

#include "training/publisher.h"
#include "training/rater.h"
#include "training/round_source.h"

namespace gipfel {

// Decides when a run plays its rating games and its matches against `classic`, and keeps back the
// time that the last of them will take.
class ProgressMatches {
 public:
  ProgressMatches(TrainContext& context, const RunModel& model, Publisher& publisher,
                  const RoundSource& source);

  void begin();
  void play_if_due();
  void play_final();

 private:
  Snapshot snapshot() const;
  void play(const std::function<void(const Workers&)>& games);
  double seconds_for_all_ratings(double share_done) const;
  bool is_overspent(double share_done) const;
  void rate(double share_done, double portion, int64_t most_games);
  void play_against_classic(int depth, int games);
  void reserve_time();

  TrainContext& context_;
  const ProgressMatchSettings& settings_;
  const RunModel& model_;
  Publisher& publisher_;
  const RoundSource& source_;
  Rater rater_;
  double classic_seconds_ = 0;  // The last match against `classic` should take this long.
};

}  // namespace gipfel
