#include "arena/openings.h"

#include <set>

#include "arena/book_file.h"
#include "arena/shuffled.h"
#include "core/potentials/stack_symmetry.h"
#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "tests/program.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

using Texts = std::multiset<std::string>;

std::string line_text(const Rules& rules, const Openings::Line& line) {
  return join(turn_texts(AnyGame(rules).position(), line), " ");
}

Texts texts_of(const Openings& openings, const Rules& rules = {}) {
  Texts texts;
  for (size_t i = 0; i < openings.count(rules); ++i)
    texts.insert(line_text(rules, openings.line(rules, 5, i)));
  return texts;
}

class OpeningFiles : public Runs {
 protected:
  Openings from(const std::string& text) const {
    return Openings(folder.write("lines.txt", text).string());
  }
  std::string refusal_of(const std::string& text, const Rules& rules = {}) const {
    return error_of([&] { from(text).check(rules); });
  }
  std::string with_lines(const std::string& keys) const {
    return fmt::format("{{openings: {}, {}}}", in_yaml(folder / "lines.txt"), keys);
  }
  // Returns the first turns of each of a run's games.
  Texts starts(const std::string& name, size_t turns) const {
    Texts texts;
    for (const Record& record : parse_records(text(name + "/games.txt"))) {
      auto line = record.game.turns();
      line.resize(turns);
      texts.insert(line_text(record.game.rules(), line));
    }
    return texts;
  }
};

TEST(Shuffled, UsesEveryItemBeforeItRepeatsAny) {
  for (const uint64_t count : {1, 2, 3, 8, 100, 1025}) {
    std::set<uint64_t> items;
    for (uint64_t place = 7; place < 7 + count; ++place) items.insert(shuffled(count, 3, place));
    EXPECT_EQ(items.size(), count);
    EXPECT_EQ(*items.rbegin(), count - 1);
  }
  std::array<int, 10> firsts{};
  for (uint64_t seed = 0; seed < 2000; ++seed) ++firsts[shuffled(100, seed, 0) / 10];
  for (const int times : firsts) EXPECT_NEAR(times, 200, 50);
}

TEST_F(OpeningFiles, AreReadAsPeopleTypeThem) {
  const Texts expected{"c2 f7", "d2 c6 g2"};
  for (const char* typed :
       {"c2 f7\nd2 c6 g2", "\xEF\xBB\xBFMy openings\r\n\r\n  C2\tF7 # even\r\nD2 {!} C6 G2\r\n\r\n",
        "1. c2 f7\n2. d2 c6 g2\n", "1. c2 f7\n1. d2 c6 2. g2\n", "\"c2\",\"f7\",\nd2,c6,g2\n,,\n",
        "Gipfel-Book: 1\nRules: Standard # so\nc1-c2 f7\nd2 c6 g2\n"})
    EXPECT_EQ(texts_of(from(typed)), expected) << typed;
}

TEST_F(OpeningFiles, CountAPositionOnce) {
  // The second line is a transposition of the first, and the third is a mirror image.
  EXPECT_EQ(texts_of(from("c2 f7 d2\nd2 f7 c2\ng2 d7 f2\nc2")), (Texts{"c2 f7 d2", "c2"}));
}

TEST_F(OpeningFiles, ErrorsNameTheFileTheLineAndTheCause) {
  std::string endless;
  for (size_t i = 0; i <= kMaxBookLines; ++i) endless += "c2\n";
  for (const auto& [typed, message] : std::vector<std::pair<std::string, std::string>>{
           {"c2 f7\n\nd2 e5", "lines.txt: line 3: turn 2, by Black"},
           {"c2\nbanana", "lines.txt: line 2: turn 1, by White"},
           {"Sharp c2 f7", "lines.txt: line 1: turn 1, by White"},
           {"c2 {why\nd2}", "lines.txt: line 1: a comment in brackets must close"},
           {"# nothing\n", "lines.txt: it holds no openings"},
           {"gipfel-book: 2\nc2", "lines.txt: line 1: the book has version '2'"},
           {"gipfel-record: 1\nc2", "lines.txt: line 1: this is a game record"},
           {"c2\nrules: chess", "lines.txt: line 2: "},
           {"rules: basic\nc2", "lines.txt has no opening that fits the rules 'standard'"},
           {endless, "line 200001: there are more than 200000 openings"}})
    EXPECT_TRUE(contains(refusal_of(typed), message));
  EXPECT_TRUE(
      contains(refusal_of("c2 f7", parse_rules("basic reserve.white=1")), "the game is over"));
  EXPECT_TRUE(contains(refusal("{kind: match, openings: absent.txt}"), "absent.txt: cannot read"));
  EXPECT_TRUE(contains(refusal("{kind: tune, openings: default, rules: ultimate}"),
                       "the shipped book has no opening that fits the rules 'ultimate'"));
}

TEST_F(OpeningFiles, AVariantBorrowsTheLegalLinesOfItsBase) {
  const Openings openings = from(
      "rules: basic\nc2\nd2 f7 c6\nrules: basic reserve.black=13\nf7 d2\nrules: standard\nc6 g2");
  EXPECT_EQ(texts_of(openings, parse_rules("basic reserve.black=13")), Texts{"f7 d2"});
  EXPECT_EQ(texts_of(openings, parse_rules("basic reserve.white=1")), Texts{"c2"});
  EXPECT_EQ(texts_of(openings, parse_rules("standard pie=true")), Texts{"c6 g2"});
}

TEST_F(OpeningFiles, LinesThatThrowAwayWhatAVariantOffersDoNotServeIt) {
  const Rules stacked = parse_rules("standard potentials.yinsh=3");
  for (const Rules& rules : {stacked, parse_rules("standard gipf_entries.most=2")})
    EXPECT_TRUE(contains(refusal_of("rules: standard\nc2 f7", rules), "no opening that fits"));
  EXPECT_TRUE(contains(refusal_of("c2 f7", stacked), "line 1: turn 1 enters a single"));
  EXPECT_EQ(from("rules: standard potentials.yinsh=3\nc2 f7").count(stacked), 1U);

  const Openings openings = from("rules: tournament\nGb2 Gh5\nGb2 Gh5 c2");
  const uint32_t of_all_lines = openings.checksum();
  EXPECT_EQ(openings.count(parse_rules("tournament potentials.yinsh=3")), 1U);
  EXPECT_NE(openings.checksum(), of_all_lines);
}

TEST_F(OpeningFiles, AreExportedAsThePositionsThatTheyReach) {
  from("rules: basic\nc2 f7\nd2");
  const auto exported = [&](const std::string& out) {
    return wait_for(start_gipfel(
        {"export", folder / "lines.txt", "--format", "positions", "--out", folder / out},
        folder / "log"));
  };
  ASSERT_EQ(exported("positions.txt"), 0) << text("log");
  Texts expected{""};
  for (const char* line : {"c2 f7", "d2"})
    expected.insert(position_text(play_opening({1, line}, parse_rules("basic")).position()));
  const std::string written = text("positions.txt");
  Texts lines;
  for (const std::string_view line : split(written, '\n')) lines.emplace(line);
  EXPECT_EQ(lines, expected);
  EXPECT_EQ(exported("lines.txt"), 1);
  EXPECT_TRUE(contains(text("log"), "the book itself"));
}

TEST(ShippedBooks, HoldThousandsOfDistinctEvenLines) {
  for (const std::string name : {"basic", "standard", "tournament"}) {
    const Rules rules = parse_rules(name);
    const auto sections = read_book(source_path("books/" + name + ".txt"));
    EXPECT_EQ(sections.back().rules, rules);
    std::set<uint64_t> reached;
    for (const BookLine& line : sections.back().lines) {
      reached.insert(symmetric_hash(play_opening(line, rules).position()));
      EXPECT_NEAR(std::stod(line.text.substr(line.text.find('#') + 1)), 50, 3.01) << line.text;
    }
    EXPECT_GE(reached.size(), 2000) << name;
    EXPECT_EQ(reached.size(), sections.back().lines.size()) << name;
    EXPECT_EQ(Openings("default").count(rules), reached.size()) << name;
  }
}

TEST_F(OpeningFiles, EachPairPlaysALineWithNoRandomTurnsUnlessAsked) {
  from("c2 f7\nd2 c6\nc6 g2");
  const std::string players = "players: [{type: classic, depth: 1}, {type: classic, depth: 2}]";
  const std::string match = with_lines("kind: match, games: 6, " + players);
  EXPECT_TRUE(run("m", match).warnings.empty());
  const Texts twice{"c2 f7", "c2 f7", "d2 c6", "d2 c6", "c6 g2", "c6 g2"};
  EXPECT_EQ(starts("m", 2), twice);
  EXPECT_TRUE(contains(text("m/config.yaml"), "opening_turns: 0"));

  EXPECT_TRUE(run("r", match, {"opening_turns=2", "games=8"}).warnings.empty());
  EXPECT_TRUE(contains(text("r/config.yaml"), "opening_turns: 2"));
  EXPECT_TRUE(std::ranges::includes(starts("r", 2), twice));

  EXPECT_TRUE(contains(run("m", match, {"games=8"}).warnings.at(0), "need 4 openings"));

  run("l", with_lines("kind: ladder, games: 6, " + players));
  EXPECT_EQ(starts("l", 2), twice);
  run("t", with_lines("kind: tune, games: 4, final_games: 2, player: {model: $MODEL, "
                      "simulations: 2}"));
  EXPECT_EQ(starts("t", 2), twice);
}

TEST_F(OpeningFiles, ARunDoesNotResumeWithOtherLines) {
  for (const char* keys :
       {"kind: match, games: 2, players: [random, random]",
        "kind: ladder, games: 2, players: [random, classic]",
        "kind: tune, games: 2, final_games: 2, player: {model: $MODEL, simulations: 2}"}) {
    const std::string name = std::string(keys).substr(6, 4);
    from("c2 f7");
    run(name, with_lines(keys));
    from("# A new title.\r\nc2 f7\r\n");
    EXPECT_EQ(run(name, with_lines(keys)).status, "finished");
    from("c2 f2");
    EXPECT_TRUE(contains(error_of([&] { run(name, with_lines(keys)); }),
                         "lines.txt have changed since this run began"));
  }
}

TEST_F(OpeningFiles, AMixTakesEachGameFromTheShippedBookOfItsRules) {
  run("m",
      "{kind: match, games: 20, openings: default, rules: [basic, tournament], players: "
      "[random, random]}");
  std::set<RuleSet> bases;
  for (const Record& record : parse_records(text("m/games.txt"))) {
    const Rules& rules = record.game.rules();
    bases.insert(rules.base);
    const std::string game = line_text(rules, record.game.turns());
    const auto sections = read_book(source_path("books/" + rules_text(rules) + ".txt"));
    EXPECT_TRUE(std::ranges::any_of(sections.back().lines, [&](const BookLine& line) {
      return game.starts_with(line.text.substr(0, line.text.find('#')));
    })) << game;
  }
  EXPECT_EQ(bases.size(), 2);
}

}  // namespace
}  // namespace gipfel
