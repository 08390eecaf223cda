#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "models/network/evaluator.h"

namespace gipfel {

// Gives each batch to the newest network, so that games in flight need not end before it comes.
class LatestEvaluator : public Evaluator {
 public:
  explicit LatestEvaluator(std::shared_ptr<const Evaluator> first) { replace(std::move(first)); }

  // Any thread may call this.
  void replace(std::shared_ptr<const Evaluator> newer) {
    static std::atomic<uint64_t> versions = 0;
    const std::lock_guard lock(mutex_);
    newest_.swap(newer);
    version_ = ++versions;
  }

  void evaluate(std::span<Leaf* const> leaves) const override { newest().evaluate(leaves); }
  int preferred_batch() const override { return newest().preferred_batch(); }
  bool is_queued() const override { return newest().is_queued(); }
  std::future<void> submit(std::span<Leaf* const> leaves) const override {
    return newest().submit(leaves);
  }

 private:
  // Each thread caches the last network that it used, so that a batch writes nothing that is
  // shared.
  const Evaluator& newest() const {
    thread_local std::pair<uint64_t, std::shared_ptr<const Evaluator>> held;
    if (held.first != version_) {
      held.second.reset();
      const std::lock_guard lock(mutex_);
      held = {version_, newest_};
    }
    return *held.second;
  }

  mutable std::mutex mutex_;
  std::shared_ptr<const Evaluator> newest_;
  std::atomic<uint64_t> version_ = 0;
};

}  // namespace gipfel
