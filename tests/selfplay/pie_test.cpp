#include <gtest/gtest.h>

#include <ranges>
#include <set>

#include "core/potentials/stack_symmetry.h"
#include "core/records/record.h"
#include "core/text/rules_text.h"
#include "core/text/written_turn.h"
#include "search/classic/classic.h"
#include "search/random_player.h"
#include "selfplay/game_codec.h"
#include "tests/selfplay/planned_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

// This player gives no values, like an outside engine, and fails at a chosen turn.
template <GameType G>
class Breaking : public RandomPlayer<G> {
 public:
  explicit Breaking(size_t turn) : turn_(turn) {}

  void begin_turn(const GameOf<G>& game, Random& random) override {
    if (game.turns().size() >= turn_) throw PlayerFault("it broke");
    RandomPlayer<G>::begin_turn(game, random);
  }
  Judge judge() const override { return Judge::kCannot; }

 private:
  size_t turn_;
};

// Returns the position's value for the mover.
float value_after(const Contender& contender, const AnyGame& game) {
  return game.visit([&]<GameType G>(const GameOf<G>& typed) {
    Random random(1);
    return *think(*contender.make_player.make<G>(), contender.evaluator.get(), typed, random).value;
  });
}

TEST(Pie, IsARuleThatChangesNoPosition) {
  const Rules rules = parse_rules("ultimate pie=true");
  EXPECT_EQ(rules_text(rules), "ultimate pie=true");
  EXPECT_EQ(rules.without_pie(), Rules::of(RuleSet::kUltimate));
  EXPECT_TRUE(rules.plays_like(rules.without_pie()));
}

TEST(Pie, TheOpenerPicksTheMostEvenTurnAndTheOtherTheBetterSide) {
  const Contender puct = small_puct({.simulations = 6});
  for (const char* text :
       {"standard pie=true", "basic first=black pie=true", "ultimate pie=true"}) {
    const Rules rules = parse_rules(text);
    const auto played = games_of({.rules = rules, .sides = {{&puct, &puct}}, .max_turns = 2}, 1)[0];
    AnyGame game(rules);
    float least = 1;
    std::set<uint64_t> seen;  // A search breaks ties differently in mirror images.
    for (const StackTurn& turn : game.legal_turns()) {
      game.play(turn);
      if (seen.insert(symmetric_hash(game.position())).second)
        least = std::min(least, std::abs(value_after(puct, game)));
      game.undo();
    }
    game.play(played.game.turn(0));
    const float value = value_after(puct, game);
    EXPECT_EQ(std::abs(value), least) << text;
    EXPECT_EQ(played.swapped, value < 0) << text;
    EXPECT_EQ(played.decisions.size(), 2U);
  }
}

TEST(Pie, TheSecondPlayerTakesTheRicherSideAndIsCreditedWithItsWin) {
  const Contender classic = contender_of<ClassicPlayer>(2);
  const Contender random = contender_of<RandomPlayer>();
  // `classic` sees pieces on the board, and not the reserves.
  for (const Colour rich : kColours) {
    Rules rules = parse_rules("standard pie=true");
    rules.reserve[opponent(rich)] = 4;
    for (const char* spot : {"e5", "d4", "f5"})
      rules.layout.pieces[rich] |= bit(read_written_piece(spot).spot);
    for (const int opening : {0, 1, 2}) {
      const GamePlan plan{.rules = rules, .sides = {{&random, &classic}}, .opening_turns = opening};
      for (const PlayedGame& played : games_of(plan, 3)) {
        EXPECT_EQ(played.colour_of(Colour::kBlack), rich);
        EXPECT_EQ(played.game.winner(), rich);
        EXPECT_EQ(played.winning_seat(), Colour::kBlack);
      }
    }
  }
}

TEST(Pie, RandomTossesACoinAndAFaultIsOfTheSeat) {
  const Contender breaking = contender_of<Breaking>(size_t{1});
  const Contender random = contender_of<RandomPlayer>();
  const Rules rules = parse_rules("basic pie=true");
  const auto games = games_of({.rules = rules, .sides = {{&breaking, &random}}}, 200);
  EXPECT_NEAR(std::ranges::count(games, true, &PlayedGame::swapped), 100, 25);
  for (const PlayedGame& played : games) {
    EXPECT_TRUE(played.fault && played.fault->side == Colour::kWhite);
    EXPECT_EQ(played.game.length(), played.swapped ? 1U : 2U);
  }
  for (const PlayedGame& played : games_of({.rules = rules, .sides = {{&random, &breaking}}}, 20))
    EXPECT_FALSE(played.swapped);
}

TEST(Pie, GamesAreTheSameOnAnyThreadsAndBatches) {
  const Contender first = small_puct({.level = 5});
  const Contender second = small_puct({.simulations = 4});
  const GamePlan plan{
      .rules = parse_rules("tournament pie=true"), .sides = {{&first, &second}}, .max_turns = 10};
  EXPECT_TRUE(are_same_games(games_of(plan, 16), games_of(plan, 16, 3, 4)));
}

TEST(Pie, AGivenOpeningComesFirstAndTravelsWithTheSwap) {
  const Contender random = contender_of<RandomPlayer>();
  for (const char* text : {"tournament pie=true", "ultimate pie=true"}) {
    GamePlan plan{.rules = parse_rules(text), .sides = {{&random, &random}}, .max_turns = 5};
    plan.opening = games_of(plan, 1)[0].game.turns();
    plan.opening_turns = 2;
    plan.max_turns = 9;
    for (const PlayedGame& played : games_of(plan, 8)) {
      EXPECT_TRUE(std::ranges::equal(plan.opening, played.game.turns() | std::views::take(5)));
      EXPECT_EQ(played.opening_turns(), 7U);
      std::string bytes;
      put_opening(bytes, plan.opening);
      put_game(bytes, played, GameEncoding::kExact);
      ByteReader reader(bytes);
      EXPECT_EQ(get_opening(reader), plan.opening);
      EXPECT_EQ(get_game(reader, GameEncoding::kExact).swapped, played.swapped);
    }
  }
}

TEST(Pie, RecordsSayWhetherThePlayersSwapped) {
  const std::string text =
      "gipfel-record: 2\nrules: basic pie=true\nwhite: second\nblack: opener\nswapped: yes\n"
      "result: unfinished\nc2\n\n";
  const Record record = parse_records(text).at(0);
  EXPECT_TRUE(record.swapped);
  EXPECT_EQ(record_text(record), text);
  EXPECT_TRUE(contains(error_of([] { parse_records("swapped: perhaps\nc2"); }), "yes or no"));
  EXPECT_TRUE(contains(error_of([] { parse_records("swapped: yes\nc2"); }), "pie=true"));
}

}  // namespace
}  // namespace gipfel
