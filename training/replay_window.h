#pragma once

#include <deque>
#include <span>

#include "selfplay/game_runner.h"
#include "training/auxiliary_targets.h"
#include "training/settings.h"

namespace gipfel {

struct TurnShare {
  uint32_t turn = 0;  // an index into the position's TurnList
  float probability = 0;
};

struct Sample {
  Position position;
  const TurnShare* shares = nullptr;
  uint32_t share_count = 0;
  float value = 0;
  const Rules* rules = nullptr;
  AuxiliaryTargets auxiliary;

  std::span<const TurnShare> policy() const { return {shares, share_count}; }
};

// The samples of one round of games.
class SampleBlock {
 public:
  SampleBlock(std::span<const PlayedGame> games, const TrainingSettings& settings);
  // Samples point into the block's memory, which a move keeps and a copy would not.
  SampleBlock(SampleBlock&&) noexcept = default;
  SampleBlock& operator=(SampleBlock&&) noexcept = default;

  std::span<const Sample> training() const { return training_; }
  std::span<const Sample> held_out() const { return held_out_; }

 private:
  std::vector<Sample> training_;
  std::vector<Sample> held_out_;
  std::vector<TurnShare> shares_;
  std::deque<Rules> rules_;
};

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
