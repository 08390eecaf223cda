#include <algorithm>

#include "base/numbers.h"
#include "core/perft.h"
#include "core/potentials/any_game.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "tests/core/potentials/plain_potentials.h"
#include "tests/core/tables.h"
#include "tests/random_games.h"

namespace gipfel {
namespace {

// Parses text such as `ultimate` or `{base: basic, potentials: {yinsh: 3}}`, since the core reads
// no YAML.
Rules table_rules(std::string text) {
  std::erase_if(text, [](char letter) {
    return std::string_view("{}:,").find(letter) != std::string_view::npos;
  });
  const auto words = split_words(text);
  std::string line(words.at(words.size() == 1 ? 0 : 1));
  for (size_t i = 3; i < words.size(); i += 2)
    line += fmt::format(" potentials.{}={}", words[i], words.at(i + 1));
  return parse_rules(line);
}

void check_turns(const std::string& path, size_t least) {
  const auto table = read_table(path);
  ASSERT_GE(table.size(), least);
  StackTurnList list;
  for (const auto& row : table) {
    const Rules rules = table_rules(row[1]);
    const StackPosition position = parse_stack_position(row[2], rules);
    EXPECT_EQ(position_text(position), row[2]);
    list.generate(rules, position);
    std::string after = "illegal";
    const std::string error = error_of([&] {
      const StackTurn turn = parse_turn(rules, position, row[3]);
      EXPECT_EQ(turn_text(position, turn), row[3]) << row[0];
      EXPECT_TRUE(list.find(turn)) << row[0];
      after = position_text(play(position, turn));
    });
    EXPECT_EQ(after, row[4]) << row[0] << ": " << error;
  }
}

TEST(PotentialCases, EveryOwnTurnIsPlayedOrRefused) {
  check_turns("tests/data/potential_turns.tsv", 15);
}

TEST(PotentialCases, EverySharedTurnIsPlayedOrRefused) {
  const std::string path = "../shared/data/potentials/cases.tsv";
  if (!std::filesystem::exists(source_path(path))) GTEST_SKIP() << path << " is absent";
  check_turns(path, 31);
}

TEST(PotentialCases, EverySharedPerftCountMatches) {
  const std::string path = "../shared/data/potentials/perft.tsv";
  if (!std::filesystem::exists(source_path(path))) GTEST_SKIP() << path << " is absent";
  const auto table = read_table(path);
  ASSERT_GE(table.size(), 41U);
  for (const auto& row : table) {
    const Rules rules = table_rules(row[0]);
    const StackPosition position = parse_stack_position(row[1], rules);
    EXPECT_EQ(position_text(position), row[1]);
    EXPECT_EQ(perft<Potentials>(rules, position, static_cast<int>(parse_integer(row[2]))),
              parse_integer(row[3]))
        << row[1] << " at depth " << row[2];
  }
}

TEST(PotentialCases, PerftCountsAreThoseOfAPlainSecondImplementation) {
  for (uint64_t seed = 0;
       const char* text :
       {"ultimate", "ultimate", "ultimate", "standard potentials.tamsk=6",
        "standard potentials.zertz=6", "standard potentials.dvonn=6", "basic potentials.yinsh=6",
        "tournament potentials.punct=6", "standard potentials.dvonn=4 potentials.punct=4"}) {
    const Rules rules = parse_rules(text);
    const plain::StackReferee referee(rules.base != RuleSet::kBasic);
    const StackGame game = random_stack_game(rules, seed++);
    for (int turn = 0; const StackPosition& position : game.positions()) {
      const int depth = turn++ % 40 == 19 ? 2 : 1;
      ASSERT_EQ(perft<Potentials>(rules, position, depth),
                referee.perft(plain::read_stack_state(position_text(position)), depth))
          << position_text(position) << " at depth " << depth;
    }
  }
}

uint64_t turns_in(const char* text) { return perft<Potentials>({}, parse_stack_position(text), 1); }

TEST(PotentialCases, TurnsAreAsManyAsCountedByHand) {
  // Each type can appear on any of the 18 outer spots.
  EXPECT_EQ(turns_in("..../...../....../......./....../...../.... w 5 5 - z1y2/-"), 3U * 18);
  EXPECT_EQ(turns_in("..../...../....../...(wy).../....../...../.... w 0 5 -"), 6U * 3);
  // The potential can jump over e6, but not over e4, behind which there is no room.
  EXPECT_EQ(turns_in("..../...../....../bbb(wz)b../....../...../.... w 0 5 -"), 1U);
  // The extra push is one of 18 or is declined, but no move can follow.
  EXPECT_EQ(turns_in("..../...../....../...(wt).../....../...../.... w 0 5 -"), 0U);
}

TEST(PotentialCases, TheLastUncoveredGipfPieceDecides) {
  const Rules rules = Rules::of(RuleSet::kUltimate);
  AnyGame game(rules,
               parse_stack_position("W.../...../....../...(wp)B../....../...../.... w 1 5 -"));
  game.play(parse_turn(rules, game.position(), "e5>e6"));
  EXPECT_EQ(game.winner(), Colour::kWhite);
  EXPECT_TRUE(game.legal_turns().empty());
  game.undo();
  EXPECT_EQ(game.winner(), std::nullopt);
}

TEST(PotentialCases, ExtraPushesGiveOverTenThousandTurns) {
  const StackPosition position = parse_stack_position(
      "B..W/...../....../bb(wt)(wt).../....../...../B..W w 9 9 w t1z1d1y1p1/-");
  StackTurnList list;
  list.generate({}, position);
  EXPECT_NO_THROW(list.require_whole());
  EXPECT_GT(list.size(), 10'000U);
  KeyIndex reached;
  for (const StackTurn& turn : unmerged_turns({}, position))
    reached.add(play(position, turn).hash());
  EXPECT_EQ(reached.size(), list.size());
}

TEST(PotentialCases, AListThatIsCutShortCanBePlayedFromButNotCounted) {
  const StackPosition position = parse_stack_position(
      "...B/...(wt)./...(wt)../b(wt)(wt)(wt).../...(wt)../...b./...W w 9 9 - z1d1y1p1/-");
  StackTurnList list;
  list.generate({}, position);
  EXPECT_EQ(list.encodings().size(), kMaxStackEncodings);
  EXPECT_TRUE(contains(error_of([&] { list.require_whole(); }), "too many turns"));
  for (const StackTurn& turn : {list.turns().front(), list.turns().back()})
    EXPECT_EQ(play(position, parse_turn({}, position, turn_text(position, turn))),
              play(position, turn));

  list.generate({}, Rules().start());
  EXPECT_NO_THROW(list.require_whole());
}

}  // namespace
}  // namespace gipfel
