#include "base/numbers.h"
#include "core/perft.h"
#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"
#include "tests/core/tables.h"
#include "tests/random_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

TEST(Cases, EveryPerftCountMatches) {
  const auto table = read_table("tests/data/perft.tsv");
  ASSERT_EQ(table.size(), 203U);
  for (const auto& row : table) {
    const Position position = parse_position(row[0]);
    EXPECT_EQ(position_text(position), row[0]);
    for (size_t depth = 1; depth < row.size(); ++depth) {
      EXPECT_EQ(perft({}, position, static_cast<int>(depth)), parse_integer(row[depth]))
          << row[0] << " at depth " << depth;
    }
  }
}

TEST(Cases, EveryTurnIsPlayedOrRefused) {
  const auto table = read_table("tests/data/turns.tsv");
  ASSERT_EQ(table.size(), 56U);
  for (const auto& row : table) {
    const Position position = parse_position(row[1]);
    std::string after = "illegal";
    const std::string error =
        error_of([&] { after = position_text(play(position, parse_turn({}, position, row[2]))); });
    EXPECT_EQ(after, row[3]) << row[0] << ": " << row[2] << ": " << error;
  }
}

TEST(Cases, APublishedTournamentGameReplays) {
  const Path path = source_path("../shared/data/tournament_game.txt");
  if (!std::filesystem::exists(path)) GTEST_SKIP() << path << " is absent";
  const auto records = parse_records(read_file(path, 1 << 20), Rules::of(RuleSet::kTournament));
  ASSERT_EQ(records.size(), 1U);
  const Game& game = records[0].game.as<Gipf>();
  EXPECT_EQ(position_text(game.position()), "..bw/..Bbw/b..Ww./ww.w.bb/..B.../bw.Wb/b... w 5 0 -");
  TurnList list;
  list.generate(game.rules(), game.position());
  EXPECT_TRUE(list.winning_turn());
}

TEST(Cases, RandomPlayHasTheKnownBalance) {
  constexpr int kGames = 10000;
  const std::array<double, 3> white_wins{0.4232, 0.4804, 0.5018};
  const std::array<double, 3> mean_turns{31.1, 37.5, 46.4};
  for (size_t set = 0; set < 3; ++set) {
    double wins = 0;
    double turns = 0;
    for (int seed = 0; seed < kGames; ++seed) {
      const Game game = random_game(every_rule_set[set], seed);
      wins += game.winner() == Colour::kWhite ? 1 : 0;
      turns += static_cast<double>(game.turns().size());
    }
    EXPECT_NEAR(wins / kGames, white_wins[set], 0.016);
    EXPECT_NEAR(turns / kGames, mean_turns[set], 0.6);
  }
}

}  // namespace
}  // namespace gipfel
