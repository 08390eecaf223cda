#pragma once

#include <deque>

#include "selfplay/game_runner.h"
#include "training/auxiliary_targets.h"

namespace gipfel {

struct Sample {
  Position position;
  const PolicyEntry* shares = nullptr;
  uint32_t share_count = 0;
  float value = 0;
  const Rules* rules = nullptr;
  AuxiliaryTargets auxiliary;
  const StackPosition* stacks = nullptr;  // With potentials, this is the whole position.

  std::span<const PolicyEntry> policy() const { return {shares, share_count}; }
};

// The samples of some games, for training.
class SampleBlock {
 public:
  SampleBlock(std::span<const PlayedGame> games, float td_lambda, double held_out_share,
              const ParallelFor& parallel = on_this_thread);
  // Samples point into the block's memory, which a move keeps and a copy would not.
  SampleBlock(SampleBlock&&) noexcept = default;
  SampleBlock& operator=(SampleBlock&&) noexcept = default;

  std::span<const Sample> training() const { return training_; }
  std::span<const Sample> held_out() const { return held_out_; }

 private:
  std::vector<Sample> training_;
  std::vector<Sample> held_out_;
  std::vector<PolicyEntry> shares_;
  std::vector<StackPosition> stacks_;
  std::deque<Rules> rules_;
};

}  // namespace gipfel
