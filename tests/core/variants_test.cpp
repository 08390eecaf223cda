#include "base/overrides.h"
#include "base/settings.h"
#include "base/value.h"
#include "core/records/record.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "tests/core/plain_rules.h"
#include "tests/random_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

std::string plain_text(const Position& position) {
  std::string text = position_text(position);
  text.erase(text.rfind(' '));
  for (const Colour side : kColours)
    text +=
        fmt::format(" {:d}{:d}", position.most_entries(side) > 0, position.least_entries(side) > 0);
  return text;
}

class Variant : public testing::TestWithParam<const char*> {
 protected:
  const Rules rules = parse_rules(GetParam());
};

INSTANTIATE_TEST_SUITE_P(
    Each, Variant,
    testing::Values(
        "basic", "standard", "tournament", "basic reserve.white=5 reserve.black=15 first=black",
        "standard layout=w.../.W.../..b.../...w.../..B.b./...../W..B",
        "tournament gipf_entries.white.least=3 gipf_entries.white.most=4 gipf_entries.black.most=1",
        "standard gipf_entries.white.most=2 gipf_entries.black.least=1 gipf_entries.black.most=1",
        "standard last_gipf_loses=false row_length=3",
        "tournament last_gipf_loses=false gipf_entries.white.least=0",
        "standard must_take_gipfs=true", "tournament must_take_gipfs=true row_length=3",
        "standard must_take_gipfs=true last_gipf_loses=false row_length=3",
        "basic takes_extensions=false", "standard takes_extensions=false row_length=3",
        "basic row_length=3", "standard row_length=5 reserve.white=20 reserve.black=20",
        "basic captures_to_win=2", "standard captures_to_win=3 row_length=3",
        "tournament gipf_entries.white.least=6 gipf_entries.black.least=6 row_length=3"));

TEST_P(Variant, HasTheTurnsOfAPlainSecondImplementation) {
  const plain::Referee referee(rules);
  Random random(1);
  TurnList list;
  for (int game = 0; game < 12; ++game) {
    plain::State state = referee.start;
    Position position = rules.start();
    for (int turn = 0; turn < 100; ++turn) {
      std::map<std::string, plain::State> expected;
      for (const plain::State& next : referee.successors(state))
        expected[referee.text(next)] = next;
      list.generate(rules, position);
      ASSERT_EQ(list.size(), expected.size()) << position_text(position);
      ASSERT_EQ(winner(rules, position),
                expected.empty() ? std::optional(opponent(position.mover)) : std::nullopt);
      if (expected.empty()) break;
      for (const Turn each : list.turns())
        ASSERT_TRUE(expected.contains(plain_text(play(position, each)))) << position_text(position);
      // Takes are where the options differ, so they are played more often than by chance.
      Turn chosen = list[random.below(list.size())];
      for (int i = 0; i < 3 && !chosen.takes(); ++i) chosen = list[random.below(list.size())];
      position = play(position, chosen);
      state = expected.at(plain_text(position));
    }
  }
}

TEST_P(Variant, SurvivesAsTextInRulesPositionsAndRecords) {
  EXPECT_EQ(parse_rules(rules_text(rules)), rules);
  EXPECT_EQ(read_rules(write_rules(rules)), rules);
  EXPECT_EQ(read_rules(Value::scalar(rules_text(rules))), rules);
  EXPECT_EQ(parse_rules(plain_text(write_rules(rules))), rules);
  for (int seed = 0; seed < 10; ++seed) {
    const Game game = random_game(rules, seed);
    for (const Position& position : game.positions())
      ASSERT_EQ(parse_position(position_text(position), rules), position);
    const Game read = parse_records(record_text({game, {}, {}})).at(0).game.as<Gipf>();
    ASSERT_EQ(read.rules(), rules);
    ASSERT_EQ(read.position(), game.position());
  }
}

TEST(Variants, ThoseThatMakeNoSenseAreRefusedWithTheReason) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"basic reserve.white=28", "would have 31 pieces"},
      {"tournament gipf_entries.black.least=4 gipf_entries.black.most=3", "more than the most"},
      {"tournament gipf_entries.white.least=10", "so 20"},
      {"tournament gipf_entries.white.least=0", "has lost before the first turn"},
      {"basic layout=wwww/...../....../......./....../...../b...", "a row for White"},
      {"basic must_take_gipfs=true", "this game has none"},
      {"basic captures_to_win=16", "only 15 pieces"},
      {"basic captures_to_win=3 takes_extensions=false", "nothing is captured"},
      {"basic row_length=6", "3 to 5"}};
  for (const auto& each : cases)
    EXPECT_TRUE(contains(error_of([&] { parse_rules(each.first); }), each.second));
}

TEST(Variants, ReadInBothSpellings) {
  Rules handicap = Rules::of(RuleSet::kBasic);
  handicap.reserve = {{14, 13}};
  for (const char* text :
       {"Basic reserve=14 Reserve.Black=13", "{base: basic, reserve: {white: 14, black: 13},}",
        R"( {"reserve":{"white":14,"black":13},'base':'basic'} )"})
    EXPECT_EQ(parse_rules(text), handicap) << text;
  EXPECT_EQ(rules_text(parse_rules("{layout: {white: [Ge2, e3], black: [Ge8]}}")),
            "standard layout=..../...../....../Ww....B/....../...../....");

  Value overridden = Value::scalar("standard reserve.black=13 reserve.white=9");
  assign(overridden, "base", Value::scalar("basic"));
  assign(overridden, "reserve.white", Value::scalar("14"));
  EXPECT_EQ(read_rules(overridden), handicap);

  for (const auto& each : std::vector<std::pair<std::string, std::string>>{
           {"{base: basic", "expected a comma or } at the end"},
           {"{base basic}", "expected a colon at '}'"},
           {"{pie: true} more", "expected the end at 'more'"},
           {"{pie: true, pie: false}", "'pie' is repeated"},
           {"{a: " + std::string(99, '['), "nests deeper"},
           {"basic pie", "expected key=value"},
           {"basic reserve.blak=3", "the nearest valid key is 'black'"}})
    EXPECT_TRUE(contains(error_of([&] { parse_rules(each.first); }), each.second));
}

}  // namespace
}  // namespace gipfel
