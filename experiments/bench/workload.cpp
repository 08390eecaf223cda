#include "experiments/bench/workload.h"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/stopwatch.h"
#include "experiments/experiment.h"
#include "models/int8_evaluator.h"
#include "search/classic.h"
#include "training/learner.h"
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

size_t top_turn(const Leaf& leaf) {
  return std::ranges::max_element(leaf.logits) - leaf.logits.begin();
}

}  // namespace

SelfplaySpeed measure_selfplay(std::shared_ptr<const Evaluator> evaluator, double seconds) {
  struct Counts {
    double evaluations = 0;
    double seconds = 0;
  };
  tbb::enumerable_thread_specific<Counts> counts;
  const auto observed =
      std::make_shared<Observed>(std::move(evaluator), [&](auto leaves, double took) {
        Counts& own = counts.local();
        own.evaluations += static_cast<double>(leaves.size());
        own.seconds += took;
      });
  const Stopwatch clock;
  Generator({}, {}, 1, observed).play(0, 1'000'000, [&] { return clock.seconds() >= seconds; });
  const double elapsed = clock.seconds();
  SelfplaySpeed speed;
  for (const Counts& each : counts) {
    speed.evaluations += each.evaluations / elapsed;
    speed.network_share += each.seconds / elapsed / thread_count();
  }
  return speed;
}

Workload::Workload(Model model) : model_(std::move(model)), leaves_(kLeaves) {
  std::mutex mutex;
  const auto observed =
      std::make_shared<Observed>(make_int8_evaluator(model_), [&](auto leaves, double /*took*/) {
        const std::lock_guard lock(mutex);
        for (const Leaf* leaf : leaves) {
          if (searched_.size() < kSearchedPositions) searched_.push_back(leaf->turns.position());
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

double Workload::move_generations(double seconds) const {
  TurnList list;
  return rate_of(seconds, [&] {
    for (const Position& position : searched_) list.generate({}, position);
    return searched_.size();
  });
}

double Workload::learned_samples(bool with_stock_adamw, double seconds) const {
  TrainingSettings settings;
  settings.batch = 512;
  ReplayWindow window(settings.window);
  window.add_oldest(SampleBlock(games_, settings));
  Random random(1);
  if (with_stock_adamw) {
    StockLearner learner(model_, settings);
    return rate_of(seconds, [&] {
      return learner.learn(window.draw(settings.batch, random), random).samples;
    });
  }
  Learner learner(model_, {}, settings, Device::kCpu);
  return rate_of(seconds, [&] {
    return learner.learn(window.draw(settings.batch, random), settings.learning_rate, random)
        .samples;
  });
}

double Workload::classic_turns(int depth, double seconds) const {
  Random random(1);
  return rate_of(seconds, [&] {
    const Game& game = games_[random.below(games_.size())].game;
    classic_search(game.rules(), game.positions()[random.below(game.turns().size())], depth);
    return 1;
  });
}

Agreement Workload::agreement(const Evaluator& first, const Evaluator& second) const {
  Agreement found;
  Leaf leaf;
  const std::array batch{&leaf};
  for (const PlayedGame& played : games_) {
    for (const Position& position : played.game.positions().first(played.game.turns().size())) {
      leaf.turns.generate(played.game.rules(), position);
      first.evaluate(batch);
      const size_t turn = top_turn(leaf);
      const float value = leaf.value;
      second.evaluate(batch);
      found.same_top_turn += top_turn(leaf) == turn ? 1 : 0;
      found.value_error += std::abs(leaf.value - value);
      ++found.positions;
    }
  }
  found.same_top_turn /= static_cast<double>(found.positions);
  found.value_error /= static_cast<double>(found.positions);
  return found;
}

}  // namespace gipfel
