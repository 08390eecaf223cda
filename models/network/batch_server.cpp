#include "models/network/batch_server.h"

#include <algorithm>

#include "base/error.h"

namespace gipfel {
namespace {

class ServedEvaluator : public Evaluator {
 public:
  ServedEvaluator(std::shared_ptr<BatchServer> server, Replicas network)
      : server_(std::move(server)), network_(std::make_shared<Replicas>(std::move(network))) {}

  void evaluate(std::span<Leaf* const> leaves) const override { submit(leaves).get(); }
  int preferred_batch() const override { return server_->leaves_in_flight(); }
  bool is_queued() const override { return true; }
  std::future<void> submit(std::span<Leaf* const> leaves) const override {
    return server_->submit(network_, leaves);
  }

 private:
  std::shared_ptr<BatchServer> server_;
  std::shared_ptr<const Replicas> network_;
};

}  // namespace

// A request may be spread over several batches.
struct BatchServer::Request {
  std::shared_ptr<const Replicas> network;
  std::vector<Leaf*> leaves;
  size_t taken = 0;
  size_t answered = 0;
  std::exception_ptr failure;
  std::promise<void> done;
};

struct BatchServer::Batch {
  std::shared_ptr<const Replicas> network;
  std::vector<Leaf*> leaves;
  // Each part is a request and the number of its leaves in this batch.
  std::vector<std::pair<std::shared_ptr<Request>, size_t>> parts;
};

BatchServer::BatchServer(int devices, int batch) : batch_(batch), running_(devices) {
  threads_.reserve(running_.size() * kThreadsPerDevice);
  for (size_t i = 0; i < running_.size() * kThreadsPerDevice; ++i)
    threads_.emplace_back([this, device = i % running_.size()] { serve(device); });
}

BatchServer::~BatchServer() {
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

std::future<void> BatchServer::submit(std::shared_ptr<const Replicas> network,
                                      std::span<Leaf* const> leaves) {
  const auto request = std::make_shared<Request>();
  request->network = std::move(network);
  request->leaves.assign(leaves.begin(), leaves.end());
  std::future<void> done = request->done.get_future();
  if (leaves.empty()) {
    request->done.set_value();
    return done;
  }
  const std::lock_guard lock(mutex_);
  queue_.push_back(request);
  waiting_leaves_ += leaves.size();
  if (waiting_leaves_ >= batch_ || std::ranges::count(running_, 0) > 0) changed_.notify_all();
  return done;
}

BatchServer::Counts BatchServer::counts() const {
  const std::lock_guard lock(mutex_);
  return counts_;
}

double BatchServer::fullness_since(const Counts& before) const {
  const Counts now = counts();
  return static_cast<double>(now.leaves - before.leaves) /
         (static_cast<double>(now.batches - before.batches) * static_cast<double>(batch_));
}

void BatchServer::serve(size_t device) {
  // A busy device can wait for a full batch at no cost. An idle one takes what there is.
  const auto has_work = [&] { return waiting_leaves_ >= (running_[device] > 0 ? batch_ : 1); };
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return has_work() || is_closing_; });
    if (queue_.empty()) return;
    const Batch batch = take_batch();
    ++running_[device];
    lock.unlock();

    std::exception_ptr failure;
    try {
      (*batch.network)[device]->evaluate(batch.leaves);
    } catch (const std::exception& error) {
      failure = std::make_exception_ptr(Error("GPU {} has failed: {}", device, error.what()));
    }

    lock.lock();
    --running_[device];
    answer(batch, failure);
    lock.unlock();  // Destroying the batch may free a network, which must not hold the lock.
  }
}

// The batch is for the network that has waited longest.
BatchServer::Batch BatchServer::take_batch() {
  Batch batch{queue_.front()->network, {}, {}};
  batch.leaves.reserve(batch_);
  for (const auto& request : queue_) {
    if (request->network != batch.network) continue;
    auto leaves = std::span(request->leaves).subspan(request->taken);
    leaves = leaves.first(std::min(leaves.size(), batch_ - batch.leaves.size()));
    batch.leaves.insert(batch.leaves.end(), leaves.begin(), leaves.end());
    batch.parts.emplace_back(request, leaves.size());
    request->taken += leaves.size();
    if (batch.leaves.size() == batch_) break;
  }
  std::erase_if(queue_,
                [](const auto& request) { return request->taken == request->leaves.size(); });
  waiting_leaves_ -= batch.leaves.size();
  ++counts_.batches;
  counts_.leaves += std::ssize(batch.leaves);
  return batch;
}

void BatchServer::answer(const Batch& batch, const std::exception_ptr& failure) {
  for (const auto& [request, leaves] : batch.parts) {
    if (failure) request->failure = failure;
    request->answered += leaves;
    if (request->answered < request->leaves.size()) continue;
    if (request->failure) {
      request->done.set_exception(request->failure);
    } else {
      request->done.set_value();
    }
  }
}

std::shared_ptr<const Evaluator> make_served_evaluator(std::shared_ptr<BatchServer> server,
                                                       Replicas network) {
  return std::make_shared<ServedEvaluator>(std::move(server), std::move(network));
}

}  // namespace gipfel
