#include "frontends/bench/workload.h"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/stopwatch.h"
#include "diagnosis/evaluated.h"
#include "models/line/int8_evaluator.h"
#include "search/classic/classic.h"
#include "search/mcts/search_threads.h"
#include "training/learner.h"
#include "training/replay_window.h"
#include "training/stock_learner.h"

namespace gipfel {
namespace {

constexpr uint64_t kGames = 256;
constexpr size_t kLeaves = 2048;
constexpr size_t kSearchedPositions = 200'000;

// Passes leaves on, and lets `observe` see them with the time that they took.
class Observed : public Evaluator {
 public:
  using Observer = std::function<void(std::span<Leaf* const>, double seconds)>;
  Observed(std::shared_ptr<const Evaluator> inner, Observer observe)
      : inner_(std::move(inner)), observe_(std::move(observe)) {}

  void evaluate(std::span<Leaf* const> leaves) const override {
    const Stopwatch clock;
    inner_->evaluate(leaves);
    observe_(leaves, clock.seconds());
  }
  int preferred_batch() const override { return inner_->preferred_batch(); }

 private:
  std::shared_ptr<const Evaluator> inner_;
  Observer observe_;
};

// `work` returns how many things it did. The first call only warms up.
template <typename Work>
double rate_of(double seconds, const Work& work) {
  work();
  const Stopwatch clock;
  double done = 0;
  do {
    done += static_cast<double>(work());
  } while (clock.seconds() < seconds);
  return done / clock.seconds();
}

// With potentials or a quick network, a simulation that lists a position's turns goes on to a
// second leaf. The leaves do not show which those are, so a few whole games give their share.
double simulations_per_leaf(std::shared_ptr<const Evaluator> evaluator, const Rules& rules) {
  constexpr uint64_t kCountedGames = 16;
  if (!rules.has_potentials() && !has_quick_network(*evaluator, rules)) return 1;
  std::atomic<size_t> count = 0;
  const auto observed = std::make_shared<Observed>(
      std::move(evaluator), [&](auto leaves, double /*took*/) { count += leaves.size(); });
  int64_t simulations = 0;
  for (const PlayedGame& played :
       Generator({}, RulesMix{{WeightedRules{rules}}}, 1, observed).play(0, kCountedGames)) {
    for (const Decision& decision : played.decisions) simulations += decision.simulations;
  }
  return static_cast<double>(simulations) / static_cast<double>(count.load());
}

}  // namespace

double play_for(std::shared_ptr<const Evaluator> evaluator, double seconds, const Rules& rules) {
  const Stopwatch clock;
  const auto is_time_up = [&] { return clock.seconds() >= seconds; };
  Generator({}, RulesMix{{WeightedRules{rules}}}, 1, std::move(evaluator))
      .play(0, 1'000'000, {is_time_up});
  return clock.seconds();
}

double measure_selfplay(std::shared_ptr<const Evaluator> evaluator, double seconds,
                        const Rules& rules) {
  const double per_leaf = simulations_per_leaf(evaluator, rules);
  tbb::enumerable_thread_specific<size_t> counts;
  const auto observed = std::make_shared<Observed>(
      std::move(evaluator), [&](auto leaves, double /*took*/) { counts.local() += leaves.size(); });
  const double elapsed = play_for(observed, seconds, rules);
  return per_leaf * static_cast<double>(counts.combine(std::plus())) / elapsed;
}

Workload::Workload(Model model) : model_(std::move(model)), leaves_(kLeaves) {
  std::mutex mutex;
  const auto observed =
      std::make_shared<Observed>(make_int8_evaluator(model_), [&](auto leaves, double /*took*/) {
        const std::lock_guard lock(mutex);
        for (const Leaf* leaf : leaves) {
          if (searched_.size() < kSearchedPositions)
            searched_.push_back(leaf->turns_of<Gipf>().position());
        }
      });
  games_ = Generator({}, {}, 1, observed).play(0, kGames);
  for (size_t i = 0; i < kLeaves; ++i)
    leaves_[i].turns.generate({}, searched_[searched_.size() - kLeaves + i]);
}

double Workload::evaluations(const Evaluator& evaluator, size_t batch, double seconds) {
  std::vector<Leaf*> pointers;
  pointers.reserve(leaves_.size());
  for (Leaf& leaf : leaves_) pointers.push_back(&leaf);
  return rate_of(seconds, [&] {
    for (size_t first = 0; first < kLeaves; first += batch)
      evaluator.evaluate(std::span(pointers).subspan(first, batch));
    return kLeaves;
  });
}

// Timing each of the search's own move generations would cost a good part of one. So after each
// batch, as many are timed on other searched positions, under the same caches and load.
TimeShares Workload::selfplay_time(double seconds) const {
  TimeShares spent;
  TurnList list;
  size_t next = searched_.size() / 2;
  const auto observed =
      std::make_shared<Observed>(make_int8_evaluator(model_), [&](auto leaves, double took) {
        spent.network += took;
        const Stopwatch clock;
        for (const Leaf* leaf : leaves) {
          const Position& position = searched_[next++ % searched_.size()];
          if (leaf->turns_of<Gipf>().size() > 0) {
            list.generate({}, position);
          } else {
            list.settle({}, position);
          }
        }
        spent.move_generation += clock.seconds();
      });
  const double elapsed = play_for(observed, seconds);
  const double playing = elapsed - spent.move_generation;
  return {spent.network / playing, spent.move_generation / playing};
}

PlayFigures Workload::play(int threads, double seconds) const {
  constexpr int kPositions = 4;
  constexpr size_t kTurnsIn = 20;
  const auto evaluator = make_int8_evaluator(model_);
  Random random(1);
  double simulations = 0;
  double bytes = 0;
  const Stopwatch clock;
  for (const PlayedGame& played : std::span(games_).first(kPositions)) {
    Game game = played.game.as<Gipf>();
    while (game.turns().size() > std::min(kTurnsIn, played.game.length() / 2)) game.undo();
    PuctPlayer<Gipf> player({}, {.seconds = seconds / kPositions});
    player.begin_turn(game, random);
    run_search(player, *evaluator, threads, [] { return false; });
    simulations += static_cast<double>(player.simulations());
    bytes += static_cast<double>(player.tree().graph().bytes_used());
  }
  return {simulations / clock.seconds(), bytes / simulations};
}

double Workload::learned_samples(bool with_stock_adamw, double seconds) const {
  TrainingSettings settings;
  settings.batch = 512;
  ReplayWindow window(settings.window);
  constexpr int64_t kEndlessReplays = 1'000'000'000'000;
  window.add_oldest(SampleBlock(games_, settings.td_lambda, settings.held_out_share),
                    kEndlessReplays);
  window.release_replays(0, 1);
  Random random(1);
  if (with_stock_adamw) {
    StockLearner learner(model_, settings);
    return rate_of(seconds, [&] {
      return learner.learn(window.sample(settings.batch, random), random).samples;
    });
  }
  Learner learner(model_, {}, settings, Device::kCpu);
  return rate_of(seconds, [&] {
    return learner.learn(window.sample(settings.batch, random), settings.learning_rate, random)
        .samples;
  });
}

double Workload::classic_turns(int depth, double seconds) const {
  Random random(1);
  return rate_of(seconds, [&] {
    const Game& game = games_[random.below(games_.size())].game.as<Gipf>();
    classic_search(game.rules(), game.positions()[random.below(game.turns().size())], depth);
    return 1;
  });
}

Agreement Workload::agreement(const Evaluator& first, const Evaluator& second) const {
  Agreement found;
  LeafOf<Gipf> leaf;
  for (const PlayedGame& played : games_) {
    for (const Position& position :
         played.game.as<Gipf>().positions().first(played.game.length())) {
      leaf.turns.generate(played.game.rules(), position);
      first.evaluate_one(leaf);
      const size_t turn = first_choice(leaf);
      const float value = leaf.value;
      second.evaluate_one(leaf);
      found.same_top_turn += first_choice(leaf) == turn ? 1 : 0;
      found.value_error += std::abs(leaf.value - value);
      ++found.positions;
    }
  }
  found.same_top_turn /= static_cast<double>(found.positions);
  found.value_error /= static_cast<double>(found.positions);
  return found;
}

}  // namespace gipfel
