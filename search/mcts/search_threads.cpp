#include "search/mcts/search_threads.h"

#include <future>

namespace gipfel {
namespace {

constexpr uint32_t kVisitsBeforeThreads = 128;
constexpr int kMaxIdleBatches = 10'000;
constexpr int kCollisionsBeforeSleeping = 8;
constexpr std::chrono::microseconds kCollisionSleep{20};

}  // namespace

// Each thread gathers, evaluates and backs up its own batches. They all pause only when the tree
// needs room.
template <GameType G>
class SearchThreads {
  using Batch = PuctPlayer<G>::Batch;

 public:
  SearchThreads(PuctPlayer<G>& player, const Evaluator& evaluator, int threads)
      : player_(player), evaluator_(evaluator), threads_(threads) {}

  void run(const std::function<bool()>& should_stop) {
    bool is_stopped = false;
    const auto poll = [&] { return is_stopped = is_stopped || should_stop(); };
    if (threads_ > 1) {
      work_alone([&] { return poll() || player_.visits() >= kVisitsBeforeThreads; });
      std::vector<Batch> batches(threads_);
      while (!is_stopped && !is_over_ && !player_.is_done() && player_.make_room())
        work_together(batches, poll);
    }
    if (!is_stopped) work_alone(poll);
  }

 private:
  void work_alone(const std::function<bool()>& should_stop) {
    for (auto leaves = player_.next_leaves(); !leaves.empty(); leaves = player_.next_leaves()) {
      evaluator_.evaluate(leaves);
      player_.expand_and_back_up(player_.batch_);
      if (should_stop()) return;
    }
  }

  void work_together(std::vector<Batch>& batches, const std::function<bool()>& should_stop) {
    player_.cancel_virtual_loss(player_.batch_);
    player_.tree_.set_threads(threads_);
    std::vector<std::future<void>> helpers;
    for (int i = 1; i < threads_; ++i) {
      batches[i].thread = i;
      helpers.push_back(std::async(std::launch::async, [&, i] { work(batches[i], {}); }));
    }
    work(batches.front(), should_stop);
    for (auto& helper : helpers) helper.get();
    player_.tree_.set_threads(1);
  }

  // Searches until the search is over or the tree needs room.
  void work(Batch& batch, const std::function<bool()>& should_stop) {
    try {
      for (int without_leaf = 0; !is_over_ && !player_.needs_room();) {
        player_.gather(batch, threads_);
        without_leaf = batch.leaves.empty() ? without_leaf + 1 : 0;
        const bool has_collided = !batch.collided.empty();
        if (!batch.leaves.empty()) evaluator_.evaluate(batch.leaves);
        player_.expand_and_back_up(batch);
        // The thread that this one collides with may have no core to run on.
        if (has_collided && without_leaf > kCollisionsBeforeSleeping)
          std::this_thread::sleep_for(kCollisionSleep);
        if (without_leaf > kMaxIdleBatches || (should_stop && (player_.is_done() || should_stop())))
          is_over_ = true;
      }
      player_.cancel_virtual_loss(batch);
    } catch (...) {
      is_over_ = true;
      throw;
    }
  }

  PuctPlayer<G>& player_;
  const Evaluator& evaluator_;
  int threads_;
  std::atomic<bool> is_over_ = false;
};

template <GameType G>
void run_search(PuctPlayer<G>& player, const Evaluator& evaluator, int threads,
                const std::function<bool()>& should_stop) {
  SearchThreads<G>(player, evaluator, threads).run(should_stop);
}

template void run_search(PuctPlayer<Gipf>&, const Evaluator&, int, const std::function<bool()>&);
template void run_search(PuctPlayer<Potentials>&, const Evaluator&, int,
                         const std::function<bool()>&);

}  // namespace gipfel
