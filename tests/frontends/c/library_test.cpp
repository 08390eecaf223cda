#include <gipfel.h>

#include <cmath>
#include <numeric>
#include <set>

#include "tests/frontends/engine/conversation.h"
#include "tests/stack_positions.h"

namespace gipfel {
namespace {

class Library : public testing::Test {
 protected:
  ~Library() override {
    gipfel_model_free(model);
    gipfel_game_free(game);
    gipfel_search_free(search);
  }

  gipfel_error error{};
  gipfel_model* model = gipfel_model_load(small_model_file().c_str(), &error);
  gipfel_game* game = gipfel_game_new(nullptr, nullptr, &error);
  gipfel_search* search = gipfel_search_new(model, &error);
};

TEST_F(Library, PlaysUndoesAndReadsItsOwnRecord) {
  EXPECT_EQ(split_words(gipfel_game_legal_turns(game, &error)).size(), 30U);
  EXPECT_EQ(split_words(gipfel_game_spellings(game, &error)).size(), 42U);
  EXPECT_EQ(gipfel_game_undo(game, &error), -1);
  for (const char* turn : {"B1-C2", "d2", "f2"})
    ASSERT_EQ(gipfel_game_play(game, turn, &error), 0) << error.message;
  EXPECT_EQ(gipfel_game_play(game, "c2", &error), -1);
  EXPECT_TRUE(contains(error.message, "c2 is occupied"));
  ASSERT_EQ(gipfel_game_undo(game, &error), 0);
  const std::string record = gipfel_game_record(game, &error);
  gipfel_game_free(game);
  game = gipfel_game_read(record.data(), record.size(), &error);
  EXPECT_STREQ(gipfel_game_history(game, &error), "c2 d2");
  EXPECT_EQ(gipfel_game_mover(game), GIPFEL_WHITE);
  EXPECT_EQ(gipfel_game_winner(game), GIPFEL_NOBODY);
}

TEST_F(Library, ReadsEveryGameWithItsNamesAndResult) {
  const std::string text = R"((;SU[chess])(;SU[gipf]P1[id "Bo"];P0[1 Resign];P0[2 Done]))";
  gipfel_records* const records = gipfel_records_read(text.data(), text.size(), &error);
  EXPECT_EQ(gipfel_records_count(records), 2U);
  EXPECT_EQ(gipfel_records_game(records, 0, &error), nullptr);
  EXPECT_EQ(gipfel_records_game(records, 2, &error), nullptr);
  gipfel_game_free(game);
  game = gipfel_records_game(records, 1, &error);
  gipfel_records_free(records);
  EXPECT_STREQ(gipfel_game_player(game, GIPFEL_BLACK), "Bo");
  EXPECT_STREQ(gipfel_game_result(game, &error), "Black wins: White resigned");
  EXPECT_EQ(gipfel_game_outcome(game), GIPFEL_BLACK);
  EXPECT_EQ(gipfel_game_winner(game), GIPFEL_NOBODY);
  gipfel_game_play(game, "c2", &error);
  EXPECT_TRUE(contains(gipfel_game_record(game, &error), "black: Bo\nresult: unfinished\nc2"));
}

TEST_F(Library, GivesTheSettledInputsAndEachTurnsFacts) {
  gipfel_game_free(game);
  game = gipfel_game_new("basic", "..../...../....../wwwwb../....../...../.... w 5 6 -", &error);
  std::array<int32_t, GIPFEL_SPOTS> board{1};
  std::array<int32_t, GIPFEL_COUNTERS> counters{};
  ASSERT_EQ(gipfel_game_inputs(game, board.data(), counters.data(), &error), 0);
  EXPECT_EQ(board, decltype(board){});
  EXPECT_EQ(counters, (std::array{9, 6, 0, 0}));
  std::vector<gipfel_route> routes(gipfel_game_routes(game, nullptr, 0, &error));
  ASSERT_EQ(gipfel_game_routes(game, routes.data(), routes.size(), &error), 18);
  for (const gipfel_route& route : routes) EXPECT_EQ(route.facts[0], 1);
  EXPECT_EQ(routes.back().turn, 17);
}

TEST_F(Library, ASearchAmongSomeTurnsLooksAtNoOther) {
  ASSERT_EQ(gipfel_search_start_among(search, game, "e1-e3 D2", &error), 0) << error.message;
  ASSERT_EQ(gipfel_search_run(search, 0, &error), 1);
  ASSERT_EQ(gipfel_search_count(search), 2);
  const std::string first = gipfel_search_turn(search, 0, &error);
  EXPECT_EQ((std::set<std::string>{first, gipfel_search_turn(search, 1, &error)}),
            (std::set<std::string>{"d2", "e1-e3"}));
  for (const char* turns : {"", "e5", static_cast<const char*>(nullptr)})
    EXPECT_EQ(gipfel_search_start_among(search, game, turns, &error), -1);
  gipfel_search_best_turn(search, game, &error);
  EXPECT_GT(gipfel_search_count(search), 2);
}

TEST_F(Library, KnowsMirrorImages) {
  gipfel_game_play(game, "d2", &error);
  for (const auto& [turn, mirrors] : {std::pair("f2", 1), std::pair("c2", 0)}) {
    gipfel_game* other = gipfel_game_new(nullptr, nullptr, &error);
    gipfel_game_play(other, turn, &error);
    EXPECT_EQ(gipfel_game_mirrors(game, other), mirrors) << turn;
    gipfel_game_free(other);
  }
  EXPECT_EQ(gipfel_game_mirrors(game, nullptr), 0);
}

TEST_F(Library, BadArgumentsAreErrors) {
  EXPECT_EQ(gipfel_game_new("chess", nullptr, nullptr), nullptr);
  EXPECT_EQ(gipfel_game_play(nullptr, "c2", &error), -1);
  EXPECT_EQ(gipfel_game_play(game, nullptr, &error), -1);
  EXPECT_EQ(gipfel_model_read("no model at all", 15, &error), nullptr);
  EXPECT_EQ(gipfel_search_run(search, 0, &error), -1);
  EXPECT_EQ(gipfel_search_turn(search, 0, &error), nullptr);
  EXPECT_EQ(gipfel_search_set(search, "level", "11", &error), -1);
  EXPECT_TRUE(contains(error.message, "level: '11' is out of range"));
  EXPECT_EQ(gipfel_game_new("basic", std::string(5000, 'x').c_str(), &error), nullptr);
}

TEST_F(Library, ThePolicySumsToOneAndKeepsWithinItsCapacity) {
  std::array<float, 31> policy{};
  EXPECT_EQ(gipfel_model_evaluate(model, game, nullptr, policy.data(), 2, &error), 30);
  EXPECT_EQ(policy[2], 0);
  gipfel_model_evaluate(model, game, nullptr, policy.data(), policy.size(), &error);
  EXPECT_NEAR(std::accumulate(policy.begin(), policy.end(), 0.0), 1, 1e-5);
}

TEST_F(Library, ASearchInPiecesPicksTheEnginesTurns) {
  for (const std::string level : {"3", "10"}) {
    gipfel_search_set(search, "level", level.c_str(), &error);
    gipfel_search_set(search, "seed", "7", &error);
    gipfel_search_set(search, "simulations", "300", &error);
    for (int turn = 0; turn < 8; ++turn) {
      const Lines replies =
          replies_to(fmt::format("setoption name Seed value 7\nsetoption name Level value "
                                 "{}\nposition startpos moves {}\ngo nodes 300\n",
                                 level, gipfel_game_history(game, &error)),
                     {small_model_file(), {}});
      ASSERT_EQ(gipfel_search_start(search, game, &error), 0);
      while (gipfel_search_run(search, 1e-9, &error) == 0) {
      }
      const std::string best = gipfel_search_turn(search, 0, &error);
      ASSERT_EQ("bestmove " + best, replies.back());
      gipfel_game_play(game, best.c_str(), &error);
    }
  }
}

TEST_F(Library, AStopEndsAnEndlessSearchWithATurn) {
  gipfel_search_set(search, "simulations", "0", &error);
  gipfel_search_start(search, game, &error);
  const std::jthread stopper([&] { gipfel_search_stop(search); });
  EXPECT_EQ(gipfel_search_run(search, 0, &error), 1);
  EXPECT_EQ(gipfel_game_play(game, gipfel_search_turn(search, 0, &error), &error), 0);
}

TEST_F(Library, BuildsATurnWithPotentialsPartByPart) {
  gipfel_game_free(game);
  game = gipfel_game_new("ultimate", "W.../...../....../...(wt).../....../...../...B w 5 5 - y2/-",
                         &error);
  EXPECT_STREQ(gipfel_game_next_parts(game, "", &error), "x");
  EXPECT_EQ(split_words(gipfel_game_next_parts(game, "x", &error)).size(), 42U + 1);
  EXPECT_STREQ(gipfel_game_position_after_parts(game, "x;+e1-e2", &error),
               "W.../...../....../(wT)..w.../....../...../...B w 5 5 - y2/-");
  EXPECT_STREQ(gipfel_game_next_parts(game, "x;+e1-e2;Ye1-e3;x", &error), "");
  EXPECT_EQ(gipfel_game_next_parts(game, "x;Ye1-e2", &error), nullptr);
  EXPECT_TRUE(contains(error.message, "cannot come next"));
  EXPECT_EQ(gipfel_game_next_parts(game, nullptr, &error), nullptr);
  ASSERT_EQ(gipfel_game_play(game, "+e1-e2;Ye1-e3", &error), 0) << error.message;
  const std::string record = gipfel_game_record(game, &error);
  EXPECT_TRUE(record.starts_with("gipfel-record: 2\nrules: ultimate\n"));
  gipfel_game_free(game);
  game = gipfel_game_read(record.data(), record.size(), &error);
  EXPECT_STREQ(gipfel_game_position(game, &error),
               "W.../...../....../(wy)(wT).w.../....../...../...B b 4 5 - y1/-");
}

TEST_F(Library, GivesTheInputsAndRoutesOfAGameWithPotentials) {
  std::array<int32_t, GIPFEL_SPOTS> board{};
  std::array<int32_t, GIPFEL_COUNTERS> counters{};
  std::array<int32_t, GIPFEL_STACK_INPUTS> stacks{};
  std::array<int32_t, GIPFEL_STACK_COUNTERS> potentials{};
  const auto get_inputs = [&] {
    return gipfel_game_stack_inputs(game, board.data(), counters.data(), stacks.data(),
                                    potentials.data(), &error);
  };
  EXPECT_EQ(get_inputs(), -1);
  gipfel_game_free(game);
  game = gipfel_game_new("ultimate", kWithStacks, &error);
  EXPECT_EQ(gipfel_game_inputs(game, board.data(), counters.data(), &error), -1);
  EXPECT_EQ(gipfel_game_routes(game, nullptr, 0, &error), -1);
  EXPECT_TRUE(contains(error.message, "gipfel_game_stack_routes"));
  ASSERT_EQ(get_inputs(), 0) << error.message;
  EXPECT_EQ(potentials, (std::array{0, 1, 0, 2, 0, 1, 0, 0, 0, 0, 1, 0, 3, -1}));
  // On e5, the opponent's single lies on the mover's GIPF piece, and the mover's DVONN can cover
  // it.
  EXPECT_TRUE(std::ranges::equal(std::span(stacks).subspan(18 * 4, 4), std::array{13, 2, 0, 1}));

  const auto turns = split_words(gipfel_game_legal_turns(game, &error));
  std::vector<gipfel_stack_route> routes(gipfel_game_stack_routes(game, nullptr, 0, &error));
  ASSERT_EQ(gipfel_game_stack_routes(game, routes.data(), routes.size(), &error),
            std::ssize(routes));
  std::set<int32_t> reached;
  for (const gipfel_stack_route& route : routes) {
    reached.insert(route.turn);
    EXPECT_EQ(route.action_count, contains(std::string(turns.at(route.turn)), ">") ? 2 : 1);
    EXPECT_LT(std::ranges::max(route.actions), GIPFEL_STACK_ACTIONS);
  }
  EXPECT_EQ(reached.size(), turns.size());
}

TEST_F(Library, TheShippedModelSearchesBothGamesAndAnotherSaysThatItCannot) {
  gipfel_game* const covering = gipfel_game_new("ultimate", kWonByACover, &error);
  EXPECT_EQ(gipfel_model_evaluate(model, covering, nullptr, nullptr, 0, &error), -1);
  EXPECT_TRUE(contains(error.message, "no inputs for potentials"));
  gipfel_search_free(search);
  gipfel_model_free(model);
  model = gipfel_model_load(nullptr, &error);
  search = gipfel_search_new(model, &error);
  gipfel_search_set(search, "simulations", "20", &error);
  EXPECT_GT(gipfel_model_evaluate(model, covering, nullptr, nullptr, 0, &error), 1);
  EXPECT_STREQ(gipfel_search_best_turn(search, covering, &error), "e5>e6");
  EXPECT_EQ(gipfel_game_play(game, gipfel_search_best_turn(search, game, &error), &error), 0);
  gipfel_game_free(covering);
}

TEST_F(Library, SaysWhetherAModelHasLearnedTheRules) {
  gipfel_model* const shipped = gipfel_model_load(nullptr, &error);
  for (const auto& [rules, learned] :
       {std::pair("basic", 1), std::pair("ultimate", 1), std::pair("basic row_length=3", 0)}) {
    gipfel_game* const other = gipfel_game_new(rules, nullptr, &error);
    EXPECT_EQ(gipfel_model_has_learned(shipped, other, &error), learned) << rules;
    gipfel_game_free(other);
  }
  gipfel_model_free(shipped);
}

TEST_F(Library, TheWeakestLevelKeepsItsHandOfPotentials) {
  gipfel_model* const shipped = gipfel_model_load(nullptr, &error);
  gipfel_search* const beginner = gipfel_search_new(shipped, &error);
  gipfel_search_set(beginner, "level", "1", &error);
  for (int seed = 0; seed < 20; ++seed) {
    gipfel_search_set(beginner, "seed", std::to_string(seed).c_str(), &error);
    gipfel_game* const played = gipfel_game_new("standard potentials.yinsh=6", nullptr, &error);
    for (int turn = 0; turn < 6; ++turn)
      gipfel_game_play(played, gipfel_search_best_turn(beginner, played, &error), &error);
    const StackPosition end = parse_stack_position(gipfel_game_position(played, &error), ultimate);
    for (const Colour side : kColours) EXPECT_GE(total(end.hands[side]), 3) << seed;
    gipfel_game_free(played);
  }
  gipfel_search_free(beginner);
  gipfel_model_free(shipped);
}

TEST_F(Library, ReviewsAWholeGameOrOneTurnAlike) {
  constexpr auto kWin = "e2;xe2,e3,e4,e5,Ge6*";
  gipfel_game_free(game);
  game = gipfel_game_new(nullptr, "W.../...../....../.wwwB../....../...../.... w 1 9 -", &error);
  EXPECT_STREQ(gipfel_game_full_spelling(game, "E2;xe2,e3,e4,e5,e6", &error),
               "e1-e2;xe2,e3,e4,e5,Ge6*");
  EXPECT_EQ(gipfel_analysis_of_turn(game, "c2", kWin, 1, nullptr, 0, &error), nullptr);
  EXPECT_STREQ(error.message, "reply: it has no turn");
  EXPECT_EQ(gipfel_analysis_of_turn(game, "c2", kWin, NAN, "d2", 1, &error), nullptr);
  EXPECT_EQ(gipfel_analysis_of_turn(game, "c2", "c2 c2", 1, "d2", 1, &error), nullptr);
  EXPECT_EQ(gipfel_analysis_of_game(model, game, -1, &error), nullptr);

  gipfel_analysis* const one = gipfel_analysis_of_turn(game, "c2", kWin, 1, "d2", 1, &error);
  gipfel_game_play(game, "c2", &error);
  for (gipfel_analysis* const analysis : {one, gipfel_analysis_of_game(model, game, 50, &error)}) {
    const gipfel_review* const review = gipfel_analysis_review(analysis, 0);
    ASSERT_NE(review, nullptr);
    EXPECT_STREQ(review->verdict, "blunder");
    EXPECT_STREQ(review->explanation, "lets Black win at once, as White's reserve runs out");
    EXPECT_EQ(split_words(review->refutation).size(), 2U);
    EXPECT_STREQ(review->better_line, kWin);
    EXPECT_EQ(review->white_win_chance, 0);
    EXPECT_EQ(gipfel_analysis_review(analysis, 1), nullptr);
    gipfel_analysis_free(analysis);
  }
}

TEST(Examples, RunWithTheShippedModel) {
  const TempFolder folder;
  const auto output_of = [&](const std::string& command) {
    const std::string line =
        fmt::format("{} >{} 2>&1", command, shell_word((folder / "out").string()));
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): quoted
    return fmt::format("{} {}", status, read_file(folder / "out", 1 << 20));
  };
  EXPECT_TRUE(output_of(shell_word(GIPFEL_BIN_DIR "/self_play") + " basic")
                  .starts_with("0 gipfel-record: 1\nrules: basic\n"));
  EXPECT_TRUE(contains(output_of(shell_word(GIPFEL_BIN_DIR "/ponder") + " c2"), " wins "));
}

}  // namespace
}  // namespace gipfel
