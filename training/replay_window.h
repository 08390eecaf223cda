#pragma once

#include <deque>
#include <span>

#include "training/samples.h"
#include "training/settings.h"

namespace gipfel {

// The newest samples, in whole blocks.
class ReplayWindow {
 public:
  explicit ReplayWindow(const WindowSettings& settings) : settings_(settings) {}

  // `samples_so_far` counts the whole run, this block included. Old blocks drop out.
  void add_newest(SampleBlock block, int64_t samples_so_far);
  // For filling the window again, backwards, when a run resumes.
  void add_oldest(SampleBlock block);
  int64_t wanted_size(int64_t samples_so_far) const;

  int64_t size() const { return ends_.empty() ? 0 : ends_.back(); }
  bool is_ready() const { return size() >= settings_.min_samples; }

  // Uniform, with replacement. The pointers last until the next add_newest().
  std::vector<const Sample*> draw(int count, Random& random) const;
  // Evenly spread over the window. Their number is a power of two, since LibTorch compiles and
  // keeps a kernel for every batch size that it meets.
  std::vector<const Sample*> held_out(size_t most) const;

 private:
  void index_blocks();

  WindowSettings settings_;
  std::deque<SampleBlock> blocks_;
  std::vector<int64_t> ends_;  // the running total of the blocks' sizes
};

}  // namespace gipfel
