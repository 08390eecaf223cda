#include "selfplay/actors.h"

#include <latch>
#include <thread>

#include "selfplay/latest_evaluator.h"
#include "selfplay/shard.h"
#include "tests/small_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

// Counts its leaves, and fails once it has had `most`.
class CountingEvaluator : public Evaluator {
 public:
  void evaluate(std::span<Leaf* const> batch) const override {
    leaves += batch.size();
    if (leaves > most) throw Error("the device is lost");
    network_->evaluate(batch);
  }
  int preferred_batch() const override { return 2; }

  mutable std::atomic<size_t> leaves = 0;
  size_t most = SIZE_MAX;

 private:
  std::shared_ptr<const Evaluator> network_ = make_int8_evaluator(lively_model(kSmallLine));
};

class ActorsTest : public testing::Test {
 protected:
  static SelfplaySettings short_games() { return quick_selfplay(2, 20); }
  GameSeries endless() const { return generator.series(0, UINT32_MAX, {}); }
  static void wait_until(const std::function<bool()>& is_so) {
    while (!is_so()) std::this_thread::yield();
  }

  std::shared_ptr<CountingEvaluator> first = std::make_shared<CountingEvaluator>();
  std::shared_ptr<LatestEvaluator> network = std::make_shared<LatestEvaluator>(first);
  Generator generator{short_games(), {}, 3, network};
};

TEST_F(ActorsTest, PlayEachGameOnceOnAnyNumberOfThreads) {
  const std::string expected = encode_shard(generator.play(5, 50));
  for (const int threads : {1, 4}) {
    std::vector<PlayedGame> games;
    with_threads(threads, [&] {
      Actors actors(generator.series(5, 50, {}), 14);
      for (const size_t size : {7, 7, 30, 6, 0}) {
        const auto round = actors.take(std::max<size_t>(size, 7));
        EXPECT_EQ(round.size(), size);
        games.insert(games.end(), round.begin(), round.end());
      }
    });
    std::ranges::sort(games, {}, &PlayedGame::index);
    EXPECT_TRUE(encode_shard(games) == expected);
  }
}

TEST_F(ActorsTest, PlayOnUnaskedUntilTheLearnerIsFarBehind) {
  with_threads(3, [&] {
    Actors actors(endless(), 10);
    const size_t most = 10 + 3 * 2;
    wait_until([&] { return actors.waiting() == most && actors.held_seconds() > 0.02; });
    EXPECT_EQ(actors.take(4).size(), 4U);
    wait_until([&] { return actors.waiting() == most; });
    EXPECT_LT(actors.take(most).back().index, most + 4);
  });
}

TEST_F(ActorsTest, TakeUpANewNetworkInTheMiddleOfTheirGames) {
  with_threads(1, [&] {
    Actors actors(endless(), 10);
    const auto second = std::make_shared<CountingEvaluator>();
    actors.take(1, [&] { network->replace(second); });
    EXPECT_EQ(first->leaves, 2U);
    EXPECT_GT(second->leaves, 20U);
  });
}

TEST_F(ActorsTest, AllHelpWithALoopWhileTheyPlay) {
  with_threads(4, [&] {
    const Actors actors(endless(), UINT32_MAX);
    std::latch together(4);
    std::array<std::array<int, 50>, 4> runs{};
    actors.parallel_for()(4, [&](size_t i) {
      together.arrive_and_wait();
      actors.parallel_for()(50, [&](size_t j) { ++runs[i][j]; });
    });
    for (const auto& row : runs) EXPECT_EQ(std::ranges::count(row, 1), 50);
    EXPECT_EQ(error_of([&] {
                actors.parallel_for()(9, [](size_t i) {
                  if (i == 7) throw Error("seven");
                });
              }),
              "seven");
  });
}

TEST_F(ActorsTest, AnotherSeriesCanBorrowTheirThreads) {
  const std::string expected = encode_shard(generator.play(0, 12));
  with_threads(3, [&] {
    const Actors actors(endless(), 10);
    std::vector<PlayedGame> games;
    GameSeries other = generator.series(0, 12, {});
    other.parallel = actors.parallel_for();
    other.finish = [&](PlayedGame&& played) {
      games.push_back(std::move(played));
      return true;
    };
    run_games(other);
    EXPECT_TRUE(encode_shard(games) == expected);
  });
}

TEST_F(ActorsTest, AnActorsErrorReachesTheLearner) {
  first->most = 100;
  with_threads(3, [&] {
    Actors actors(endless(), 1000);
    wait_until([&] { return first->leaves > first->most; });
    EXPECT_EQ(error_of([&] { actors.take(1000); }), "the device is lost");
  });
}

TEST_F(ActorsTest, AStopLeavesTheFinishedGamesToBeTaken) {
  with_threads(2, [&] {
    std::atomic<bool> stop = false;
    Actors actors(generator.series(0, UINT32_MAX, {[&] { return stop.load(); }}), 1000);
    wait_until([&] { return actors.waiting() >= 3; });
    stop = true;
    EXPECT_GE(actors.take(UINT32_MAX).size(), 3U);
  });
}

TEST_F(ActorsTest, OtherThreadsPlayOnWhileAGameIsBeingFinished) {
  GameSeries series = generator.series(0, 40, {});
  std::atomic<int> started = 0;
  series.plan = [&, plan = series.plan](uint64_t index) {
    ++started;
    return plan(index);
  };
  uint64_t finished = 0;
  series.finish = [&](PlayedGame&& played) {
    wait_until([&] { return started == 40; });
    EXPECT_EQ(played.index, finished++);
    return true;
  };
  with_threads(2, [&] { run_games(series); });
  EXPECT_EQ(finished, 40U);
}

}  // namespace
}  // namespace gipfel
