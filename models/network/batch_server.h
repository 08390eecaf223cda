#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

#include "models/network/evaluator.h"

namespace gipfel {

// Replicas holds one copy of a network for each device.
using Replicas = std::vector<std::shared_ptr<const Evaluator>>;

// Gathers all threads' leaves into batches, for any number of devices and networks. Each device has
// several threads, since packing a batch and launching its kernels take longer than running them.
class BatchServer {
 public:
  BatchServer(int devices, int batch);
  ~BatchServer();

  // If a device fails, the future holds an Error.
  std::future<void> submit(std::shared_ptr<const Replicas> network, std::span<Leaf* const> leaves);

  // Each device needs a batch for each of its threads, one in the queue, and one that the searches
  // are filling.
  int leaves_in_flight() const {
    return (kThreadsPerDevice + 2) * static_cast<int>(batch_ * running_.size());
  }

  struct Counts {
    int64_t batches = 0;
    int64_t leaves = 0;
  };
  Counts counts() const;
  // Returns how full the batches have been since `before`, from 0 to 1.
  double fullness_since(const Counts& before) const;

 private:
  static constexpr int kThreadsPerDevice = 4;

  struct Request;
  struct Batch;

  void serve(size_t device);
  Batch take_batch();
  static void answer(const Batch& batch, const std::exception_ptr& failure);

  size_t batch_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::shared_ptr<Request>> queue_;
  size_t waiting_leaves_ = 0;
  std::vector<int> running_;  // Each device is running this many batches.
  Counts counts_;
  bool is_closing_ = false;
  std::vector<std::thread> threads_;
};

std::shared_ptr<const Evaluator> make_served_evaluator(std::shared_ptr<BatchServer> server,
                                                       Replicas network);

}  // namespace gipfel
