#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>

#include "base/stopwatch.h"
#include "models/network/evaluator.h"

namespace gipfel {

// Behaves as a GPU does, to try a BatchServer where there is none: it runs one batch at a time,
// which takes as long however small it is, and uses no core meanwhile. `network` gives the answers.
class SimulatedDevice : public Evaluator {
 public:
  SimulatedDevice(std::shared_ptr<const Evaluator> network, double batch_seconds)
      : network_(std::move(network)), batch_seconds_(batch_seconds) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    ++arrived_;
    {
      const std::lock_guard lock(mutex_);
      const Stopwatch clock;
      std::this_thread::sleep_for(batch_seconds_);
      use_.busy_seconds += clock.seconds();
      use_.back_to_back += arrived_ > ++use_.batches ? 1 : 0;
    }
    network_->evaluate(leaves);
  }
  int preferred_batch() const override { return network_->preferred_batch(); }

  struct Use {
    int64_t batches = 0;
    int64_t back_to_back = 0;  // those at whose end the next was already waiting
    double busy_seconds = 0;
  };
  // Not while a batch runs.
  const Use& use() const { return use_; }

 private:
  std::shared_ptr<const Evaluator> network_;
  std::chrono::duration<double> batch_seconds_;
  mutable std::mutex mutex_;
  mutable std::atomic<int64_t> arrived_ = 0;
  mutable Use use_;
};

}  // namespace gipfel
