#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "search/random_player.h"
#include "selfplay/game_stats.h"
#include "selfplay/shard.h"
#include "tests/small_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

template <typename Work>
auto on_threads(int threads, const Work& work) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  return tbb::task_arena(threads).execute(work);
}

template <GameType G, typename Failure>
class FailingPlayer : public RandomPlayer<G> {
  Choice<G> decide() override { throw Failure("it broke"); }
};

Contender random_contender() {
  return {[]<GameType G>(G) { return std::make_unique<RandomPlayer<G>>(); }, nullptr};
}

template <typename Failure>
Contender failing_contender() {
  return {[]<GameType G>(G) { return std::make_unique<FailingPlayer<G, Failure>>(); }, nullptr};
}

GameSeries series_between(const Contender& white, const Contender& black, uint64_t count) {
  GameSeries series;
  series.count = count;
  series.plan = [&white, &black](uint64_t index) {
    return GamePlan{{}, {{&white, &black}}, index};
  };
  return series;
}

TEST(Selfplay, GamesAreTheSameOnAnyThreadsAndBatches) {
  const std::string expected = on_threads(1, [] { return encode_shard(small_games(24)); });
  SelfplaySettings settings = quick_selfplay();
  settings.games_in_flight = 3;
  EXPECT_TRUE(on_threads(5, [&] { return encode_shard(small_games(24, settings)); }) == expected);
  EXPECT_TRUE(encode_shard(small_games(4, settings, 20)) ==
              encode_shard(std::span<const PlayedGame>(small_games(24)).last(4)));
}

TEST(Selfplay, GamesWithAndWithoutPotentialsMixOnAnyThreadsAndBatches) {
  const auto network = make_int8_evaluator(lively_model(kSmallStackLine));
  for (const SelfplaySearch search : {SelfplaySearch::kGumbel, SelfplaySearch::kPuct}) {
    const auto games_on = [&](int threads, int in_flight) {
      SelfplaySettings settings = quick_selfplay(6, 40);
      settings.search = search;
      settings.games_in_flight = in_flight;
      const Generator generator(settings, RulesMix{{{ultimate}, {Rules()}}}, 7, network);
      return on_threads(threads, [&] { return generator.play(0, 16); });
    };
    const auto games = games_on(1, 1);
    EXPECT_NEAR(std::ranges::count_if(games, &AnyGame::has_potentials, &PlayedGame::game), 8, 5);
    EXPECT_TRUE(encode_shard(games_on(3, 5)) == encode_shard(games));
  }
}

TEST(Selfplay, MixesRulesAndVariesOpenings) {
  const auto games = small_games(60);
  std::array<int, 3> by_rules{};
  size_t longest_opening = 0;
  for (const PlayedGame& played : games) {
    ++by_rules[static_cast<size_t>(played.game.rules().base)];
    longest_opening = std::max(longest_opening, played.opening_turns());
  }
  EXPECT_GT(std::ranges::min(by_rules), 10);
  EXPECT_EQ(longest_opening, 4U);
  EXPECT_GT(opening_variety(games), 0.95);
  EXPECT_EQ(opening_variety(std::vector(4, games[0])), 0.25);
}

TEST(Selfplay, RulesAreDrawnByWeight) {
  const RulesMix mix{{{every_rule_set[0], 3}, {every_rule_set[1], 1}}};
  Random random(1);
  int basic = 0;
  for (int i = 0; i < 4000; ++i) basic += mix.sample(random).base == RuleSet::kBasic ? 1 : 0;
  EXPECT_NEAR(basic, 3000, 100);
}

TEST(Selfplay, PlayoutCapsKeepOnlyFullSearchesAsSamples) {
  SelfplaySettings settings = quick_selfplay();
  settings.full_search_share = 0.25;
  settings.fast_simulations = 2;
  GameStats stats;
  stats.add(small_games(40, settings));
  EXPECT_NEAR(static_cast<double>(stats.samples) / static_cast<double>(stats.turns), 0.24, 0.04);
  EXPECT_LT(stats.simulations, 6 * stats.turns);
}

TEST(Selfplay, ACappedGameIsUnfinished) {
  SelfplaySettings settings = quick_selfplay();
  settings.max_turns = 8;
  GameStats stats;
  stats.add(small_games(5, settings));
  EXPECT_EQ(stats.unfinished, 5);
  EXPECT_EQ(stats.white_wins, 0);
  EXPECT_EQ(stats.turns, 40);
}

TEST(Runner, FinishesInOrderAndEndsWhereItIsTold) {
  const Contender random = random_contender();
  GameSeries series = series_between(random, random, 1'000'000'000);
  uint64_t next = 0;
  series.finish = [&](PlayedGame&& played) {
    EXPECT_EQ(played.index, next++);
    return next < 500;
  };
  on_threads(4, [&] { run_games(series); });
  EXPECT_EQ(next, 500U);
}

TEST(Runner, AFaultEndsItsGameWithoutAWinner) {
  const Contender random = random_contender();
  const Contender faulty = failing_contender<PlayerFault>();
  GameSeries series = series_between(random, faulty, 3);
  int faults = 0;
  series.finish = [&](PlayedGame&& played) {
    faults += played.fault && played.fault->side == Colour::kBlack && !played.game.winner() ? 1 : 0;
    return true;
  };
  run_games(series);
  EXPECT_EQ(faults, 3);
}

TEST(Runner, AnyOtherErrorEndsTheSeries) {
  const Contender broken = failing_contender<Error>();
  EXPECT_EQ(error_of([&] { run_games(series_between(broken, broken, 1'000'000'000)); }),
            "it broke");
}

}  // namespace
}  // namespace gipfel
