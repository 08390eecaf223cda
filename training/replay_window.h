#pragma once

#include <deque>
#include <span>

#include "training/samples.h"
#include "training/settings.h"

namespace gipfel {

// The newest samples, in whole blocks. Each block has a quota of replays, which are taken without
// replacement and spread evenly over the block's stay in the window. So every sample is learned
// from equally often, whenever in the run it came.
class ReplayWindow {
 public:
  explicit ReplayWindow(const WindowSettings& settings) : settings_(settings) {}

  // The block's samples are each to be replayed `reuse` times.
  void add_newest(SampleBlock block, double reuse);
  // Fills the window backwards, when a run resumes or continues another.
  void add_oldest(SampleBlock block, int64_t replays_left);
  int64_t wanted_size(int64_t samples_so_far) const;

  // Makes each block's next replays due: as many as the samples added since the last call have aged
  // it, and at least `least_share` of those that it has left. Spent blocks that are too old go.
  void release_replays(int64_t samples_so_far, double least_share);
  int64_t replays_due() const;
  // Leaves the window as a resumed run finds it, with no replay due.
  void postpone_due_replays();
  // Takes that many of the replays that are due. The pointers last until the next
  // release_replays().
  std::vector<const Sample*> sample(int64_t count, Random& random);
  // Returns the replays that each block has left, the newest block first.
  std::vector<int64_t> replays_left() const;

  int64_t size() const { return size_; }

  // These two return evenly spread samples, and spend no replays. The first takes them from the
  // whole window. The second takes only samples that have not been learned from: those of the
  // held-out games, and those of the newest block until its first replay.
  std::vector<const Sample*> spread(size_t most) const;
  std::vector<const Sample*> unseen(size_t most) const;

 private:
  struct Entry {
    SampleBlock block;
    int64_t replays_left = 0;
    int64_t replays_due = 0;  // These are among `replays_left`.
    bool is_unseen = false;
  };

  double samples_to_stay(int64_t newer_samples, int64_t samples_so_far) const;

  WindowSettings settings_;
  std::deque<Entry> entries_;  // The newest comes first.
  int64_t size_ = 0;
  int64_t added_since_release_ = 0;
};

}  // namespace gipfel
