#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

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
  // shared. The cache owns nothing, since a thread's variables may outlive `main`, and CUDA.
  const Evaluator& newest() const {
    thread_local std::pair<uint64_t, const Evaluator*> cached;
    if (cached.first != version_) {
      std::shared_ptr<const Evaluator> older;  // It is freed outside the lock.
      const std::lock_guard lock(mutex_);
      older = std::exchange(in_use_[std::this_thread::get_id()], newest_);
      cached = {version_, newest_.get()};
    }
    return *cached.second;
  }

  mutable std::mutex mutex_;
  std::shared_ptr<const Evaluator> newest_;
  mutable std::map<std::thread::id, std::shared_ptr<const Evaluator>> in_use_;
  std::atomic<uint64_t> version_ = 0;  // No two objects share one.
};

}  // namespace gipfel
