#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <mutex>
#include <thread>

#include "models/network/evaluator.h"

namespace gipfel {

// Imitates a GPU, so that a BatchServer can be tested without one. It runs batches one after
// another with no help from the CPU, and takes as long over a small one as over a full one. Then
// `network` gives the answers, on the caller's thread.
class SimulatedDevice : public Evaluator {
 public:
  SimulatedDevice(std::shared_ptr<const Evaluator> network, double batch_seconds)
      : network_(std::move(network)), batch_seconds_(batch_seconds) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    std::this_thread::sleep_until(queue_batch());
    network_->evaluate(leaves);
  }
  int preferred_batch() const override { return network_->preferred_batch(); }

  struct Use {
    int64_t batches = 0;
    double busy_seconds = 0;
  };
  // No batch may be running during this call.
  const Use& use() const { return use_; }

 private:
  using Clock = std::chrono::steady_clock;

  // Returns the time at which the batch will end.
  Clock::time_point queue_batch() const {
    const std::lock_guard lock(mutex_);
    const Clock::time_point now = Clock::now();
    ++use_.batches;
    use_.busy_seconds += batch_seconds_.count();
    free_at_ = std::max(now, free_at_) + std::chrono::ceil<Clock::duration>(batch_seconds_);
    return free_at_;
  }

  std::shared_ptr<const Evaluator> network_;
  std::chrono::duration<double> batch_seconds_;
  mutable std::mutex mutex_;
  mutable Clock::time_point free_at_;
  mutable Use use_;
};

}  // namespace gipfel
