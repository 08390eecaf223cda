#include <algorithm>

#include "base/text.h"
#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "tests/random_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;
using Texts = std::vector<std::string>;

// Returns a position with a GIPF piece for each side, and the given e column.
std::string with_column(const std::string& column, const std::string& rest = "w 5 5 -") {
  return fmt::format("W.../...../....../{}/....../...../...B {}", column, rest);
}

TEST(PotentialText, UltimateStartsAsTheRulesSay) {
  EXPECT_EQ(position_text(Potentials::start(parse_rules("Ultimate"))),
            "..../...../....../......./....../...../.... w 21 21 WB t3z3d3y3p3/t3z3d3y3p3");
  const Rules fewer = parse_rules("ultimate potentials.tamsk=0 potentials.yinsh=6");
  EXPECT_EQ(hand_text(fewer.potentials), "z3d3y6p3");
  EXPECT_EQ(rules_text(fewer), "ultimate potentials.tamsk=0 potentials.yinsh=6");
}

TEST(PotentialText, BadRulesSayWhy) {
  for (const auto& each :
       Cases{{"basic potentials.yinsh=7", "0 to 6"},
             {"basic potentials.lyngk=3", "lyngk"},
             {"ultimate row_length=5", "potentials combine only with"},
             {"ultimate must_take_gipfs=true", "potentials combine only with"},
             {"basic potentials.zertz=1 captures_to_win=3", "potentials combine only with"},
             {"basic layout=(wy).../...../....../......./....../...../b...",
              "only singles and GIPF pieces"}})
    EXPECT_TRUE(contains(error_of([&] { parse_rules(each.first); }), each.second));
}

TEST(PotentialText, BadPositionsSayWhy) {
  for (const auto& each :
       Cases{{with_column("(w)......"), "has no parentheses"},
             {with_column("()......"), "has no parentheses"},
             {with_column("(wy......"), "never closed"},
             {with_column("(wq)......"), "e2 holds '(wq)', not pieces such as"},
             {with_column("(wD)......"), "lies on another piece"},
             {with_column("(wwD)......"), "no move puts wD on w"},
             {with_column("(bywD)......"), "no move puts wD on by"},
             {with_column("(bw)......"), "no move puts w on b"},
             {with_column("(BwP)......"), "no move puts wP on B"},
             {with_column("(wy)......."), "column e has 8 spots"},
             {with_column("(wY)......", "w 5 5 - y6/-"), "White has 7 YINSH potentials"},
             {with_column("(Wb)......", "w 27 5 -"), "White has 31 pieces"},
             {with_column(".......", "w 5 5 - t3"), "any hands"},
             {with_column(".......", "w 5 5 - t7/-"), "the hand 't7'"},
             {with_column(".......", "w 5 5 - -/t1t2"), "the hand 't1t2'"},
             {with_column(".......", "w 5 5 - t/-"), "the hand 't'"},
             {with_column(".......", "w 5 5 - t1/"), "the hand ''"},
             {"..../...../....../(Wb)....../....../...../.... w 5 5 -",
              "neither side has an uncovered GIPF piece"}})
    EXPECT_TRUE(contains(error_of([&] { parse_stack_position(each.first); }), each.second));
  const std::string loaded = with_column("(wy)......");
  EXPECT_TRUE(contains(error_of([&] { parse_position(loaded); }), "it has potentials"));
  EXPECT_TRUE(contains(
      error_of([&] { parse_stack_position(loaded, parse_rules("standard row_length=3")); }),
      "potentials combine only with"));
}

// Returns the turn in official notation, or the error.
std::string respelled_on_column(const std::string& column, const std::string& text) {
  const StackPosition position = parse_stack_position(with_column(column, "w 1 5 - z1/-"));
  try {
    return turn_text(position, parse_turn({}, position, text));
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(PotentialText, EverySpellingReadsAsTheOfficialOne) {
  EXPECT_EQ(respelled_on_column(".......", "zd1-e2"), "Ze2");
  EXPECT_EQ(respelled_on_column("(wy)......", "E2 > E4"), "e2>e4");
  EXPECT_EQ(respelled_on_column("bb(wt)....", "e1-e8:+E1-E2"), "e1-e5;+e1-e6");
  EXPECT_EQ(respelled_on_column("...(wt)...", "+ 0; e2"), "+0;e2");
  EXPECT_EQ(respelled_on_column(".ww(wy)(bz)..", "e2;xe6,e5,e4,e3,e2"), "e2;xe2,e3,e4,Ye5,Ze6*");
}

TEST(PotentialText, BadTurnsSayWhy) {
  for (const auto& [column, text, cause] : std::vector<std::array<std::string, 3>>{
           {".......", "Ye2", "no YINSH potential in hand"},
           {".......", "e2>e3", "e2 is not one of the mover's loaded pieces"},
           {".......", "e2;+e8", "no extra push is earned"},
           {"(wz)b.....", "e2>e5", "the ZÈRTZ potential on e2 can go only to e4"},
           {"(wt)......", "e2>e3", "can go nowhere"},
           {"(wy)......", "e2>e1", "'e1' is not a spot"},
           {"(wy)......", "e2>Ye3", "only G can follow"},
           {"(wy)......", "e2>Ge3", "only a GIPF piece is covered with a GIPF piece"},
           {"(wp)B.....", "e2>Ge3", "the reserve has too few pieces"},
           {"...(wt)...", "e2", "earns an extra push"},
           {"bb(wt)....", "e1-e5", "or +0 to decline"},
           {"...(wt)...", "+e2", "the push is missing"},
           {"...(wt)...", "+Te2;e8", "no letter in front"},
           {".ww(wt)...", "+e2;xe2,e3,e4,e5;e8", "nothing is taken between"},
           {".ww(wy)...", "e2;x", "ambiguous; write e2;xe2,e3,e4 or e2;xe2,e3,e4,Ye5"},
           {".ww(wy)...", "e2;xe2,e3,e4,Ze5", "e5 is not a ZÈRTZ-loaded piece"},
           {".ww(bwD)...", "e2;xe2,e3,e4,e5,e5,e5", "'e5' is taken too often"}})
    EXPECT_TRUE(contains(respelled_on_column(column, text), cause));
}

TEST(PotentialText, NoPartIsOfferedAfterWhichTheTurnCannotBeFinished) {
  const auto next = [](const std::string& column, const char* text) {
    return continue_turn({}, parse_stack_position(with_column(column, "w 0 5 -")), text).next;
  };
  // With no reserve, the row may not stand.
  EXPECT_EQ(std::ranges::count(next("WWWW...", ""), "x"), 0);
  // The ZÈRTZ potential needs the extra push's piece to jump over.
  const Texts extras = next("(wz)..(wt)...", "x");
  EXPECT_EQ(std::ranges::count(extras, "+d1-d2"), 1);
  EXPECT_EQ(std::ranges::count(extras, "+0"), 0);
  EXPECT_TRUE(contains(error_of([&] { next("(wz)..(wt)...", "x;+0"); }), "'+0' cannot come next"));
}

std::string spaced(const std::string& turn) {
  std::string text;
  for (const char letter : turn)
    text += letter == '>' || letter == '-' ? fmt::format(" {} ", letter)
                                           : std::string(1, letter == ';' ? ' ' : letter);
  return text;
}

TEST(PotentialRecords, TypedGamesAreReadAndTakenForUltimate) {
  const Rules rules = Rules::of(RuleSet::kUltimate);
  std::string all;
  for (int seed = 0; seed < 30; ++seed) {
    const StackGame game = random_stack_game(rules, seed);
    std::string text = "Club night\n";
    for (size_t i = 0; const std::string& turn : turn_texts(game.positions()[0], game.turns())) {
      ++i;
      const std::array styles{to_lower(turn) + " ", fmt::format("{}. {}\n", i, spaced(turn)),
                              fmt::format("{}.{}! ", i, turn)};
      text += styles[seed % styles.size()];
    }
    const Record record = parse_records(text).at(0);
    ASSERT_EQ(record.game.position(), game.position()) << text;
    ASSERT_EQ(record.game.rules(), rules);
    ASSERT_TRUE(record.has_guessed_rules);
    all += text;
  }
  for (const char* form : {" > ", " +", ";+"}) EXPECT_TRUE(contains(all, form));
}

TEST(PotentialRecords, ATypedExtraPushGoesWithTheTurnThatEarnsIt) {
  const auto turns = [](const std::string& column, const std::string& typed) {
    const AnyGame game = parse_records(with_column(column) + "\n" + typed).at(0).game;
    EXPECT_EQ(game.rules().base, RuleSet::kUltimate);
    return turn_texts(game.position(0), game.turns());
  };
  EXPECT_EQ(turns("bb(wt)....", "e1-e5 +0 c2"), (Texts{"e1-e5;+0", "c2"}));
  EXPECT_EQ(turns("bb(bt)....", "e1-e5 +0 c2"), (Texts{"e1-e5", "+0;c2"}));
  EXPECT_EQ(turns("...(wt)(wy)..", "1.+0 e6 → e8 c2"), (Texts{"+0;e6>e8", "c2"}));
}

TEST(PotentialRecords, OnlyTheyHaveVersionTwo) {
  const auto first_line = [](const AnyGame& game) {
    const std::string text = record_text({game, {}, {}});
    EXPECT_EQ(parse_records(text).at(0).game.position(), game.position());
    return text.substr(0, text.find('\n'));
  };
  for (const Rules& rules : every_rule_set)
    EXPECT_EQ(first_line(random_game(rules, 1)), "gipfel-record: 1");
  EXPECT_EQ(first_line(AnyGame(Rules::of(RuleSet::kUltimate))), "gipfel-record: 2");
  EXPECT_EQ(first_line({Rules(), parse_stack_position(with_column("(Wb)......"))}),
            "gipfel-record: 2");
}

}  // namespace
}  // namespace gipfel
