#include "search/registry/searchers.h"

#include <set>

#include "core/text/position_text.h"
#include "search/clocked_player.h"
#include "search/random_player.h"
#include "search/registry/search_settings.h"
#include "search/searcher_player.h"
#include "tests/search/plain_evaluator.h"
#include "tests/stack_positions.h"
#include "tests/support.h"

// Every searcher in the table must keep the contract of Searcher.
namespace gipfel {
namespace {

class EachSearcher : public testing::TestWithParam<std::string> {
 protected:
  static std::unique_ptr<Searcher> make() {
    return Searchers().make(Searchers::index_of(GetParam()));
  }
  SearchRequest request(const SearchLimits& limits) const { return {limits, &evaluator}; }
  void search(const AnyGame& game, const SearchRequest& wanted) {
    searcher->start(game, wanted);
    searcher->run({});
  }

  PlainEvaluator evaluator;
  std::unique_ptr<Searcher> searcher = make();
};
INSTANTIATE_TEST_SUITE_P(Searchers, EachSearcher, testing::ValuesIn(Searchers::names()),
                         [](const auto& each) { return each.param; });

TEST_P(EachSearcher, RanksTurnsWithLegalVariationsInBothGames) {
  for (const Rules& rules : {Rules(), ultimate, Rules()}) {
    search(AnyGame(rules), request({.simulations = 200, .tries_every_turn = true}));
    EXPECT_GE(searcher->nodes(), 200);
    EXPECT_EQ(searcher->ranked_turns(1).size(), 1U);
    EXPECT_EQ(searcher->ranked_turns().front().turn, searcher->choice());
    float last = 1;
    for (const RankedTurn& ranked : searcher->ranked_turns()) {
      EXPECT_LE(ranked.shown_value, std::exchange(last, ranked.shown_value));
      const auto variation = searcher->variation(ranked.turn);
      ASSERT_EQ(variation.at(0), ranked.turn);
      AnyGame game(rules);
      for (const StackTurn& turn : variation) {
        ASSERT_EQ(std::ranges::count(game.legal_turns(), turn), 1);
        game.play(turn);
      }
    }
  }
}

TEST_P(EachSearcher, KeepsToTheRootTurnsThatItIsGiven) {
  const AnyGame game;
  for (const size_t index : {0, 5, 11}) {
    SearchRequest wanted = request({.simulations = 50});
    wanted.root_turns = {game.legal_turns().at(index)};
    search(game, wanted);
    EXPECT_EQ(searcher->choice(), wanted.root_turns.front());
  }
}

TEST_P(EachSearcher, EndsAtAProofWithNoOtherLimit) {
  search(Game({}, parse_position("w.../...../....../......./....../...../...b w 1 0 -")),
         request({}));
  const RankedTurn best = searcher->ranked_turns().front();
  EXPECT_EQ(best.value, 1);
  EXPECT_EQ(best.turns_to_end, 1);
}

TEST_P(EachSearcher, FindsTheSameWhenItIsStoppedAndContinued) {
  const AnyGame game;
  const SearchRequest wanted = request({.depth = 5});
  search(game, wanted);
  const RankedTurn unbroken = searcher->ranked_turns().front();

  searcher->start(game, wanted);
  int runs = 0;
  for (bool is_stopped = true; is_stopped; ++runs) {
    is_stopped = false;
    int polls = 0;
    searcher->run({[&] { return is_stopped = ++polls >= 2; }});
    ASSERT_FALSE(searcher->ranked_turns().empty());
  }
  EXPECT_GT(runs, 1);
  EXPECT_EQ(searcher->choice(), unbroken.turn);
  EXPECT_EQ(searcher->ranked_turns().front().value, unbroken.value);
}

TEST_P(EachSearcher, ReportsItsLastResults) {
  int64_t reported = -1;
  searcher->start(AnyGame(), request({.simulations = 300}));
  searcher->run({.on_progress = [&] { reported = searcher->nodes(); }});
  EXPECT_EQ(reported, searcher->nodes());
}

TEST_P(EachSearcher, BeatsRandomAsAPlayerWithOrWithoutAClock) {
  for (const GameClock clock : {GameClock(), GameClock{86'400, 0}}) {
    const auto white =
        make_player_on<Gipf, SearcherPlayer<Gipf>>(clock, make(), request({.simulations = 200}));
    RandomPlayer black;
    Random random(1);
    Game game;
    while (!game.winner()) {
      Player<Gipf>& mover = game.position().mover == Colour::kWhite ? *white : black;
      game.play(think(mover, nullptr, game, random).turn);
    }
    EXPECT_EQ(game.winner(), Colour::kWhite);
  }
}

TEST(SearchSettings, TheUsualSimulationsLimitOnlyASearchWithNoOtherLimit) {
  const PlainEvaluator evaluator;
  EXPECT_EQ(SearchSettings().request(evaluator).limits.simulations, 1600);
  for (const auto& [name, value] : {std::pair("time", "250ms"), std::pair("depth", "9")}) {
    SearchSettings settings;
    settings.set(name, value);
    EXPECT_EQ(settings.request(evaluator).limits.simulations, 0);
    settings.set("simulations", "1600");
    EXPECT_EQ(settings.request(evaluator).limits.simulations, 1600);
  }
}

TEST(SearchSettings, OnlyALevelWithNoSeedGetsARandomOne) {
  const PlainEvaluator evaluator;
  SearchSettings settings;
  const auto seeds = [&] {
    std::set<uint64_t> found;
    for (int i = 0; i < 5; ++i) found.insert(settings.request(evaluator).seed);
    return found;
  };
  EXPECT_EQ(seeds(), std::set<uint64_t>{0});
  settings.set("level", "3");
  EXPECT_GT(seeds().size(), 1U);
  settings.set("seed", "0");
  EXPECT_EQ(seeds(), std::set<uint64_t>{0});
}

// The library and the engine declare all searchers' keys side by side.
TEST(Searchers, NoTwoSettingsShareAKey) {
  SearchSettings settings;
  const Schema schema(settings);
  std::set<std::string> keys;
  for (const Setting& setting : schema.settings())
    EXPECT_TRUE(keys.insert(setting.key).second) << setting.key;
}

}  // namespace
}  // namespace gipfel
