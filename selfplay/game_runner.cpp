#include "selfplay/game_runner.h"

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "base/stopwatch.h"
#include "search/random_player.h"

namespace gipfel {
namespace {

// Hands out indices, and passes finished games on in order.
class Dispatcher {
 public:
  explicit Dispatcher(const GameSeries& series) : series_(series), next_finish_(series.first) {}

  std::optional<uint64_t> next_index() {
    if (started_.load() >= series_.count) return std::nullopt;
    const uint64_t number = started_++;
    return number < series_.count ? std::optional(series_.first + number) : std::nullopt;
  }

  bool has_ended() {
    if (series_.should_stop && series_.should_stop()) end();
    return ended_;
  }
  void end() { ended_ = true; }

  void hand_in(PlayedGame&& played) {
    const std::lock_guard lock(mutex_);
    const uint64_t index = played.index;
    waiting_.emplace(index, std::move(played));
    // A player that was told to stop may have cut its last decision short.
    while (!has_ended() && waiting_.contains(next_finish_)) {
      if (!series_.finish(std::move(waiting_.extract(next_finish_++).mapped()))) end();
    }
  }

 private:
  const GameSeries& series_;
  std::atomic<uint64_t> started_ = 0;
  std::atomic<bool> ended_ = false;
  std::mutex mutex_;
  std::map<uint64_t, PlayedGame> waiting_;
  uint64_t next_finish_;
};

class GameInFlight {
 public:
  GameInFlight(uint64_t index, const GamePlan& plan)
      : plan_(plan), random_(plan.seed), played_{index, Game(plan.rules), {}, {}, {}} {
    players_[Colour::kWhite] = plan.sides[Colour::kWhite]->make_player();
    players_[Colour::kBlack] = plan.sides[Colour::kBlack] == plan.sides[Colour::kWhite]
                                   ? players_[Colour::kWhite]
                                   : plan.sides[Colour::kBlack]->make_player();
    Random opening(plan.opening_seed);
    RandomPlayer opener;
    for (int turn = 0; turn < plan.opening_turns && !is_over(); ++turn) {
      played_.game.play(think(opener, nullptr, played_.game, opening).turn);
    }
  }

  bool is_over() const {
    return played_.fault || played_.game.winner() ||
           std::ssize(played_.game.turns()) >= plan_.max_turns;
  }

  // Goes on until the mover needs a leaf evaluated or has made its turn.
  Leaf* advance() {
    const Colour mover = played_.game.position().mover;
    Player& player = *players_[mover];
    try {
      if (!std::exchange(thinking_, true)) player.begin_turn(played_.game, random_);
      if (Leaf* leaf = player.next_leaf()) return leaf;
      played_.decisions.push_back(player.decide());
      if (std::ssize(played_.game.turns()) < plan_.sampled_turns)
        sample_turn(played_.decisions.back());
      played_.game.play(played_.decisions.back().turn);
    } catch (const PlayerFault& fault) {
      played_.fault = Fault{mover, fault.what()};
    }
    thinking_ = false;
    return nullptr;
  }

  bool is_thinking() const { return thinking_; }
  const Evaluator* evaluator() const {
    return plan_.sides[played_.game.position().mover]->evaluator.get();
  }
  double& movers_seconds() { return played_.seconds[played_.game.position().mover]; }
  PlayedGame&& result() { return std::move(played_); }

 private:
  void sample_turn(Decision& decision) {
    double left = random_.uniform();
    for (const PolicyEntry& entry : decision.policy) {
      left -= entry.probability;
      if (left >= 0) continue;
      played_.departures += entry.turn == std::exchange(decision.turn, entry.turn) ? 0 : 1;
      return;
    }
  }

  GamePlan plan_;
  Random random_;
  PlayedGame played_;
  ByColour<std::shared_ptr<Player>> players_;
  bool thinking_ = false;
};

// One thread's games.
class Worker {
 public:
  Worker(const GameSeries& series, Dispatcher& dispatcher, size_t slots)
      : series_(series), dispatcher_(dispatcher), slots_(slots) {}

  void run() {
    do {
      for (auto& slot : slots_) fill_batch_from(slot);
    } while (evaluate_batches() && !dispatcher_.has_ended());
  }

 private:
  struct Batch {
    const Evaluator* evaluator = nullptr;
    std::vector<Leaf*> leaves;
    std::vector<double*> clocks;
  };

  // Plays on, through as many turns and games as it takes to get one leaf.
  void fill_batch_from(std::unique_ptr<GameInFlight>& slot) {
    while (true) {
      if (!slot || !slot->is_thinking()) {
        if (dispatcher_.has_ended() || !ensure_live_game(slot)) return;
      }
      double& seconds = slot->movers_seconds();
      if (series_.timed) clock_.lap();
      Leaf* const leaf = slot->advance();
      if (series_.timed) seconds += clock_.lap();
      if (leaf == nullptr) continue;
      Batch& batch = batch_for(slot->evaluator());
      batch.leaves.push_back(leaf);
      batch.clocks.push_back(&seconds);
      return;
    }
  }

  bool ensure_live_game(std::unique_ptr<GameInFlight>& slot) {
    while (!slot || slot->is_over()) {
      if (slot) dispatcher_.hand_in(slot->result());
      slot.reset();
      const auto index = dispatcher_.next_index();
      if (!index || dispatcher_.has_ended()) return false;
      slot = std::make_unique<GameInFlight>(*index, series_.plan(*index));
    }
    return true;
  }

  Batch& batch_for(const Evaluator* evaluator) {
    const auto found = std::ranges::find(batches_, evaluator, &Batch::evaluator);
    return found != batches_.end() ? *found : batches_.emplace_back(Batch{evaluator, {}, {}});
  }

  // Returns whether there was anything to evaluate.
  bool evaluate_batches() {
    bool any = false;
    for (Batch& batch : batches_) {
      if (batch.leaves.empty()) continue;
      any = true;
      if (series_.timed) clock_.lap();
      batch.evaluator->evaluate(batch.leaves);
      if (series_.timed) {
        const double share = clock_.lap() / static_cast<double>(batch.leaves.size());
        for (double* seconds : batch.clocks) *seconds += share;
      }
      batch.leaves.clear();
      batch.clocks.clear();
    }
    return any;
  }

  const GameSeries& series_;
  Dispatcher& dispatcher_;
  std::vector<std::unique_ptr<GameInFlight>> slots_;
  std::vector<Batch> batches_;
  Stopwatch clock_;
};

}  // namespace

void run_games(const GameSeries& series) {
  const auto threads = static_cast<uint64_t>(tbb::this_task_arena::max_concurrency());
  // A short series must not land on one thread.
  const uint64_t slots = std::clamp<uint64_t>(series.count / threads, 1, series.games_in_flight);
  Dispatcher dispatcher(series);
  tbb::task_group workers;
  for (uint64_t i = 0; i < threads; ++i) {
    workers.run([&] {
      try {
        Worker(series, dispatcher, slots).run();
      } catch (...) {
        dispatcher.end();
        throw;
      }
    });
  }
  workers.wait();
}

}  // namespace gipfel
