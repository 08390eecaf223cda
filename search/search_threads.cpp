#include "search/search_threads.h"

#include <algorithm>
#include <future>
#include <mutex>
#include <thread>

namespace gipfel {
namespace {

constexpr size_t kLargestBatch = 32;
// Probes in flight cannot learn from each other, so there are few while the tree is small.
constexpr uint32_t kVisitsPerProbe = 32;
constexpr uint32_t kVisitsBeforeThreads = 256;
constexpr int kMaxBatchesWithoutLeaf = 10'000;
constexpr int kBlocksBeforeSleeping = 8;
constexpr std::chrono::microseconds kNap{20};

// A batch holds the lock for less time than a sleeping thread takes to wake.
class SpinLock {
 public:
  void lock() {
    for (int tries = 0; is_held_.load() || is_held_.exchange(true); ++tries) {
      if (tries > kTriesBeforeSleeping) std::this_thread::sleep_for(kNap);
    }
  }
  void unlock() { is_held_ = false; }

 private:
  static constexpr int kTriesBeforeSleeping = 200'000;
  std::atomic<bool> is_held_ = false;
};

struct Batch {
  std::vector<Probe> probes{kLargestBatch};
  std::vector<Probe*> arrived;
  std::vector<Probe*> blocked;
  std::vector<Leaf*> leaves;
  int times_blocked = 0;
};

}  // namespace

// Threads take turns at the tree, each to hand in a batch and gather the next. Listing turns and
// running the network, which is most of the work, they do side by side.
class SearchThreads {
 public:
  SearchThreads(PuctPlayer& player, const Evaluator& evaluator, int threads)
      : player_(player), tree_(player.tree_), evaluator_(evaluator), threads_(threads) {}

  void run(const std::function<bool()>& should_stop) {
    bool is_stopped = false;
    const auto poll = [&] { return is_stopped = is_stopped || should_stop(); };
    if (threads_ > 1)
      work_alone([&] { return poll() || tree_.root().visits >= kVisitsBeforeThreads; });
    while (threads_ > 1 && !is_stopped && !is_over_ && !player_.is_done() && player_.make_room()) {
      std::vector<std::future<void>> helpers(threads_ - 1);
      for (auto& helper : helpers) helper = std::async(std::launch::async, [this] { work({}); });
      work(poll);
      for (auto& helper : helpers) helper.get();
    }
    // Blocked probes can leave a few simulations over.
    if (!is_stopped) work_alone(poll);
  }

 private:
  void work_alone(const std::function<bool()>& should_stop) {
    while (Leaf* leaf = player_.next_leaf()) {
      evaluator_.evaluate({&leaf, 1});
      player_.take_in_leaf();
      if (should_stop()) return;
    }
  }

  // Until the search is over or the tree is full.
  void work(const std::function<bool()>& should_stop) {
    try {
      for (Batch batch; exchange(batch, should_stop);) evaluate(batch);
    } catch (...) {
      is_over_ = true;
      throw;
    }
  }

  bool exchange(Batch& batch, const std::function<bool()>& should_stop) {
    const std::lock_guard lock(lock_);
    for (const Probe* probe : batch.blocked) tree_.withdraw(*probe);
    for (const Probe* probe : batch.arrived) tree_.expand(*probe);
    batch.blocked.clear();
    batch.arrived.clear();
    if (should_stop && should_stop()) is_over_ = true;
    if (is_over_ || player_.is_full()) return false;
    const size_t size =
        std::clamp<size_t>(tree_.root().visits / kVisitsPerProbe / threads_, 1, kLargestBatch);
    for (Probe& probe : std::span(batch.probes).first(size)) {
      if (player_.is_done()) {
        is_over_ = true;
        break;
      }
      const Arrival arrival =
          tree_.descend(probe, [&](const Node& node, size_t) { return player_.choose(node); });
      if (arrival == Arrival::kNewPosition) batch.arrived.push_back(&probe);
      if (arrival == Arrival::kBlocked) batch.blocked.push_back(&probe);
    }
    batches_without_leaf_ = batch.arrived.empty() ? batches_without_leaf_ + 1 : 0;
    if (batches_without_leaf_ > kMaxBatchesWithoutLeaf && batch.blocked.empty()) is_over_ = true;
    return true;
  }

  void evaluate(Batch& batch) const {
    // The thread that blocks this one may have no core to run on.
    batch.times_blocked =
        batch.arrived.empty() && !batch.blocked.empty() ? batch.times_blocked + 1 : 0;
    if (batch.times_blocked > kBlocksBeforeSleeping) std::this_thread::sleep_for(kNap);
    batch.leaves.clear();
    for (Probe* probe : batch.arrived) {
      if (Leaf* leaf = probe->open(tree_.rules())) batch.leaves.push_back(leaf);
    }
    if (!batch.leaves.empty()) evaluator_.evaluate(batch.leaves);
    for (Probe* probe : batch.arrived) {
      if (!probe->is_decided()) probe->weigh(player_.settings_.policy_temperature);
    }
  }

  PuctPlayer& player_;
  Tree& tree_;
  const Evaluator& evaluator_;
  int threads_;
  SpinLock lock_;
  std::atomic<bool> is_over_ = false;
  int batches_without_leaf_ = 0;
};

void run_search(PuctPlayer& player, const Evaluator& evaluator, int threads,
                const std::function<bool()>& should_stop) {
  SearchThreads(player, evaluator, threads).run(should_stop);
}

}  // namespace gipfel
