#include "experiments/book/book.h"

#include <set>

#include "arena/book_file.h"
#include "core/potentials/stack_symmetry.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "experiments/book/shown_tree.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

using Books = Runs;

constexpr auto kSmallBook =
    "{kind: book, player: {simulations: 60}, depth: 3, width: 3, margin: 0.04, games: 10, "
    "game_simulations: 2, tree: {boards: 15, games: 4}}";

// `g2` is the mirror image of `c2`.
PositionGraph graph_by_hand(size_t positions) {
  PositionGraph graph({}, {.depth = 3, .positions = positions});
  for (const Appraisal& appraisal : std::vector<Appraisal>{{0.5, {"c2", "g2", "a1-b2"}},
                                                           {0.5, {"f7", "d2"}},
                                                           {0.45, {}},
                                                           {0.5, {"d2"}},
                                                           {0.7, {}},
                                                           {0.6, {"c6"}}}) {
    if (!graph.is_complete()) graph.add(appraisal);
  }
  return graph;
}

TEST(PositionGraph, MergesMirrorImagesAndBacksValuesUpByMinimax) {
  const PositionGraph graph = graph_by_hand(100);
  EXPECT_TRUE(graph.is_complete());
  EXPECT_EQ(graph.merged(), 1);
  EXPECT_EQ(graph.values(), (std::vector{0.6, 0.6, 0.45, 0.6, 0.7, 0.6}));
  EXPECT_EQ(graph.leaves(), (std::vector<size_t>{2, 4, 5}));
  EXPECT_EQ(graph.line_text(5), "c2 f7 d2");

  AnyGame mirrored;
  mirrored.play(parse_turn({}, mirrored.position(), "g2"));
  EXPECT_EQ(turn_text(mirrored.position(), graph.branches(1, mirrored.position()).at(0).turn),
            "d7");

  std::vector<size_t> nodes;
  for (const ShownPosition& shown : shown_tree(graph, graph.values(), 1))
    nodes.push_back(shown.node);
  EXPECT_EQ(nodes, (std::vector<size_t>{0, 1, 3, 5, 2}));
}

TEST(PositionGraph, APositionWhoseTurnsTheBudgetCutKeepsItsOwnValue) {
  const PositionGraph graph = graph_by_hand(4);
  EXPECT_EQ(graph.values(), (std::vector{0.5, 0.5, 0.45, 0.5}));
  EXPECT_EQ(graph.leaves(), (std::vector<size_t>{2, 3}));
}

TEST_F(Books, HoldDistinctEvenLinesThatAMatchCanPlay) {
  const auto result = run("b", kSmallBook).result.get<BookResult>();
  const auto lines = read_book(folder / "b/book.txt").back().lines;
  std::set<uint64_t> reached;
  for (const BookLine& line : lines) {
    reached.insert(symmetric_hash(play_opening(line, {}).position()));
    EXPECT_NEAR(std::stod(line.text.substr(line.text.find('#') + 1)), 50, 4.01);
  }
  EXPECT_EQ(reached.size(), result.even_lines);
  EXPECT_LT(result.even_lines, result.lines);
  EXPECT_EQ(result.main_line.size(), 3);
  EXPECT_EQ(result.main_line.at(0), result.first_turns.at(0));
  EXPECT_GT(result.even_games.games, 5);

  std::set<uint64_t> firsts;
  for (const StackTurn& turn : AnyGame().legal_turns())
    firsts.insert(symmetric_hash(play(AnyGame().position(), turn)));
  EXPECT_EQ(result.first_turns.size(), firsts.size());

  const std::string page = text("b/report.html");
  EXPECT_EQ(result.tree.size(), 15);
  EXPECT_TRUE(contains(page, "<summary>" + join(result.main_line, " ") + ": value "));
  EXPECT_TRUE(contains(page, "%, measured "));
  EXPECT_EQ(report_html({folder / "b"}, ""), page);

  const auto match = fmt::format(
      "{{kind: match, games: 2, players: [random, random], openings: {}}}", in_yaml(folder / "b"));
  EXPECT_EQ(run("m", match).status, "finished");
}

TEST_F(Books, NameFirstTurnsAsStudiesDo) {
  std::set<Json> names;
  const Json study = run("s", "{kind: balance, games: 1, players: [random]}").result;
  for (const Json& turn : study["rows"][0]["first_turns"]) names.insert(turn["turn"]);
  const Json in_book = run("b", kSmallBook, {"depth=1"}).result["first_turns"];
  EXPECT_EQ(std::set<Json>(in_book.begin(), in_book.end()), names);
  EXPECT_TRUE(contains(text("b/report.html"), ">e1</text>"));
}

TEST_F(Books, ValuesAndRatesAreWhitesWhoeverMoves) {
  for (const auto& [rules, expected] :
       {std::pair{"rules={base: basic, reserve: {black: 2}}", 1.0},
        std::pair{"rules={base: basic, reserve: {white: 2}}", 0.0}}) {
    const Outcome found = run(real_text(expected), kSmallBook, {rules, "depth=2", "width=1"});
    const auto result = found.result.get<BookResult>();
    for (const TreeLine& line : result.tree) {
      EXPECT_NEAR(line.value, expected, 0.2) << line.turn;
      EXPECT_EQ(line.measured.white_rate.value_or(Estimate{0.5}).value, expected) << line.turn;
    }
    EXPECT_TRUE(contains(found.warnings.back(), "no line is even"));
  }
}

TEST_F(Books, OneThatGrowsIsTheOneMadeAtOnce) {
  const Json whole = run("whole", kSmallBook, {}, 1).result;
  EXPECT_EQ(run("grown", kSmallBook, {"positions=12"}).result["positions"], 12);
  EXPECT_EQ(run("grown", kSmallBook, {"positions=20000", "depth=2"}).result["depth"], 2);
  EXPECT_EQ(run("grown", kSmallBook).result, whole);
  EXPECT_EQ(text("grown/book.txt"), text("whole/book.txt"));
}

TEST_F(Books, OneThatShrinksKeepsItsSearchesAndGamesForLater) {
  const Json whole = run("b", kSmallBook).result;
  EXPECT_EQ(run("b", kSmallBook, {"depth=1"}).result["depth"], 1);
  EXPECT_EQ(run("b", kSmallBook, {"positions=12"}).result["positions"], 12);
  stop = true;  // So it can neither search nor play.
  EXPECT_EQ(run("b", kSmallBook).result, whole);
}

TEST_F(Books, AreMadeWithPotentialsToo) {
  run("b", kSmallBook,
      {"rules=ultimate", "width=2", "margin=0.4", "games=2", "tree.games=0",
       "player.simulations=20"});
  const BookSection section = read_book(folder / "b/book.txt").back();
  EXPECT_EQ(section.rules, parse_rules("ultimate"));
  EXPECT_EQ(play_opening(section.lines.back(), parse_rules("ultimate")).length(), 3);
}

TEST_F(Books, NeedAPlayerThatRepeatsItself) {
  for (const char* player : {"classic", "{time: 1s}", "{level: 3}", "{search: gumbel}"}) {
    EXPECT_TRUE(contains(refusal(fmt::format("{{kind: book, player: {}}}", player)),
                         "limited by simulations alone"));
  }
}

}  // namespace
}  // namespace gipfel
