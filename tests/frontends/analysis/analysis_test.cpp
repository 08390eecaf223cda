#include <zip.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "core/records/record.h"
#include "core/text/position_text.h"
#include "core/text/turn_text.h"
#include "frontends/analysis/analysed_game.h"
#include "frontends/analysis/analyze_command.h"
#include "frontends/analysis/sources.h"
#include "tests/stack_positions.h"
#include "tests/support.h"

namespace gipfel {
namespace {

AnalyzeOptions quick(std::vector<std::string> sources, bool as_json) {
  AnalyzeOptions options;
  options.sources = std::move(sources);
  options.as_json = as_json;
  options.analysis.limits.simulations = 200;
  return options;
}

// Returns the output, followed by the errors.
std::string analyse(const AnalyzeOptions& options, bool succeeds = true) {
  std::ostringstream output;
  std::ostringstream errors;
  EXPECT_EQ(analyze_command(options, output, errors), succeeds) << errors.str();
  return output.str() + (options.as_json ? "" : errors.str());
}

std::string analyse(const std::string& source, bool as_json) {
  return analyse(quick({source}, as_json));
}

Path write_zip(const Path& path, const std::map<std::string, std::string>& files) {
  zip_t* const archive = zip_open(path.c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, text] : files)
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
  EXPECT_EQ(zip_close(archive), 0);
  return path;
}

constexpr auto kResigned =
    R"((;SU[gipf]P0[id "<b>Ann"];P0[1 Slide B 1 C 2];P0[2 Done];P1[3 Resign];P1[4 Done]))";

TEST(Analyze, GivesEveryPositionOfARandomGameAndItsMistakes) {
  const TempFolder folder;
  const Game game = random_game({}, 1);
  const std::string file = folder.write("game.txt", record_text({game, {}, {}}));
  const auto json = nlohmann::json::parse(analyse(file, true));
  ASSERT_EQ(json["positions"].size(), game.positions().size());
  EXPECT_EQ(json["positions"].back()["position"], position_text(game.position()));
  EXPECT_EQ(json["positions"].back()["white_win_chance"], game.winner() == Colour::kWhite ? 1 : 0);
  EXPECT_FALSE(json["mistakes"].empty());
  EXPECT_TRUE(contains(analyse(file, false), "was better"));
}

TEST(Analyze, FindsTheWinInAPositionGivenAsItsArgument) {
  EXPECT_TRUE(contains(analyse("W.../...../....../.wwwB../....../...../.... w 9 9 -", false),
                       "100.0%  e2;xe2,e3,e4,e5,Ge6*"));
}

TEST(Analyze, ExplainsAMistakeInEveryOutputAndLinksToIt) {
  const TempFolder folder;
  const AnyGame start(
      {}, parse_stack_position("W.../...../....../.wwwB../....../...../.... w 1 9 -", {}));
  Record record{start, {{"A & 'B'", "Bö"}}, {}};
  record.game.play(parse_turn({}, start.position(), "c2"));
  AnalyzeOptions options = quick({folder.write("game.txt", record_text(record))}, false);
  options.page = folder / "page.html";
  options.site = "https://example.org/gipf/#old";
  const std::string why = "lets Black win at once, as White's reserve runs out";
  EXPECT_TRUE(contains(analyse(options), "It " + why));
  const std::string page = read_file(options.page, 1 << 24);
  for (const char* part :
       {"c2 lets Black win at once", "<figcaption>1. White e2<",
        "<figcaption>1. White xe2,e3,e4,e5,Ge6*<", "class='captured'", "class='taken'",
        "href='https://example.org/gipf/#v=2&amp;rules=standard&amp;you=both&amp;start=W%2E",
        "white=A%20%26%20%27B%27&amp;black=B%C3%B6&amp;view=0&amp;turns=c2'"})
    EXPECT_TRUE(contains(page, part));
  options.as_json = true;
  const auto mistake = nlohmann::json::parse(analyse(options))["mistakes"][0];
  EXPECT_EQ(mistake["explanation"], why);
  EXPECT_EQ(mistake["refutation"][0], "c2");
  EXPECT_EQ(mistake["better_line"][0], "e2;xe2,e3,e4,e5,Ge6*");
}

TEST(Analyze, AfterASwapTheFirstTurnIsTheOtherPlayers) {
  AnalysedGame swapped{"", {random_game({}, 1), {{"Ann", "Bo"}}, {}}, {}, {}};
  swapped.record.swapped = true;
  swapped.positions.resize(swapped.record.game.length() + 1);
  swapped.positions[0].review.chance_lost = 0.5;
  const auto tallies = tally_players({&swapped, 1});
  EXPECT_EQ(tallies.at(1).name, "Bo");
  EXPECT_EQ(tallies.at(1).chance_lost, 0.5);
}

TEST(Analyze, TakesAGameAndAPositionWithPotentials) {
  const TempFolder folder;
  const StackGame game = random_stack_game(ultimate, 0);
  AnalyzeOptions options = quick({folder.write("game.txt", record_text({game, {}, {}}))}, true);
  options.analysis.limits.simulations = 20;
  options.page = folder / "page.html";
  const auto json = nlohmann::json::parse(analyse(options));
  ASSERT_EQ(json["positions"].size(), game.positions().size());
  for (size_t i = 0; i < game.positions().size(); ++i)
    EXPECT_EQ(json["positions"][i]["position"], position_text(game.positions()[i]));
  EXPECT_FALSE(contains(json.dump(), "has not learned"));
  EXPECT_TRUE(contains(read_file(options.page, 1 << 24), "class='board'"));
  EXPECT_TRUE(contains(analyse(kWonByACover, false), "100.0%  e5>e6"));
}

TEST(Analyze, ABadRecordNamesTheTurnAndShowsTheBoard) {
  const TempFolder folder;
  const std::string error =
      error_of([&] { analyse(folder.write("bad.txt", "1. c2 d2\n2. c2\n"), false); });
  EXPECT_TRUE(contains(error, "bad.txt: line 2: turn 3, by White: 'c2': c2 is occupied"));
  EXPECT_TRUE(contains(error, "reserve 11"));
  EXPECT_TRUE(
      contains(error_of([&] { analyse(folder.write("empty.txt", ""), false); }), "no turns"));
}

TEST(Analyze, TakesFoldersAndArchivesAndNamesWhatItCannotRead) {
  const TempFolder folder;
  const std::string record = record_text({random_game({}, 1), {{"<b>Ann", "Bo"}}, {}});
  const Path own = folder.write("in/own.TXT", record);
  folder.write("in/deeper/bad.sgf", "(;SU[chess])");
  folder.write("in/photo.jpg", "x");
  write_zip(folder / "in/a.zip", {{"x/one.sgf", kResigned}, {"__MACOSX/x/._one.sgf", "junk"}});
  AnalyzeOptions options = quick({folder / "in"}, false);
  options.page = folder / "page.html";
  const std::string said = analyse(options, false);
  for (const char* part :
       {"a.zip/x/one.sgf: <b>Ann against Black, 1 turns, White wins: Black resigned",
        "bad.sgf: line 1: the game is 'chess'", "passed over: 2"})
    EXPECT_TRUE(contains(said, part));
  const std::string page = read_file(options.page, 1 << 24);
  for (const char* part :
       {"2. &lt;b&gt;Ann against Bo", "class='board'", "Ann</td><td class='number'>2<", "bad.sgf"})
    EXPECT_TRUE(contains(page, part));

  options.as_json = true;
  const auto all = nlohmann::json::parse(analyse(options, false));
  EXPECT_EQ(all["games"][1], nlohmann::json::parse(analyse(own, true)));
  EXPECT_EQ(all["errors"].size(), 1U);
  options.page = own;
  EXPECT_TRUE(contains(error_of([&] { analyse(options); }), "would be lost"));
}

TEST(Analyze, SaysThatAGameIsOneOfSeveral) {
  const TempFolder folder;
  const std::string two = std::string("(;SU[gipf])") + kResigned;
  EXPECT_TRUE(contains(analyse(folder.write("two.sgf", two), false), "game 1 of 2"));
  AnalyzeOptions options = quick({write_zip(folder / "a.zip", {{"two.sgf", two}})}, true);
  options.game = 2;
  const auto json = nlohmann::json::parse(analyse(options));
  EXPECT_EQ(json["winner"], "white");
  EXPECT_TRUE(contains(json["notes"][0], "game 2 of 2"));
}

TEST(Sources, ArchivesHaveLimitsAndDamageNeverPassesForAGame) {
  const TempFolder folder;
  const auto failure = [](const Path& path) {
    return find_games({path}, {}, 9).games.at(0).failure;
  };
  const std::string whole = read_file(write_zip(folder / "a.zip", {{"a.sgf", kResigned}}), 1 << 20);
  EXPECT_TRUE(
      contains(failure(write_zip(folder / "b.zip", {{"a.zip", whole}})), "within an archive"));
  std::string huge = whole;
  huge[huge.find("PK\1\2") + 27] = 0x7F;  // the top byte of its size
  EXPECT_TRUE(contains(failure(folder.write("huge.zip", huge)), "unpacks to over"));
  for (size_t i = 0; i < whole.size(); ++i) {
    std::string damaged = whole;
    damaged[i] = static_cast<char>(damaged[i] ^ 0x55);
    const FoundGame found = find_games({folder.write("c.zip", damaged)}, {}, 9).games.at(0);
    EXPECT_TRUE(!found.failure.empty() || found.record.awarded == Colour::kWhite) << i;
  }
}

TEST(Sources, OtherProgramsSamplesGiveWhatTheyShould) {
  const Path folder = source_path("../shared/data/records");
  if (!exists(folder)) GTEST_SKIP() << folder << " is absent";
  const std::string table = read_text_file(folder / "expected.tsv", 1 << 20);
  const auto rows = split(trim(table), '\n');
  ASSERT_GT(rows.size(), 6U);
  for (const std::string_view row : std::span(rows).subspan(1)) {
    const std::string name(split(row, '\t').front());
    std::array<std::vector<std::string>, 3> cells;
    for (const auto& [place, record, failure] : find_games({folder / name}, {}, 9).games) {
      EXPECT_EQ(failure, "");
      cells[0].push_back(std::to_string(record.game.length()));
      cells[1].push_back(position_text(record.game.position()));
      cells[2].push_back(record.result_text());
    }
    EXPECT_EQ(fmt::format("{}\t{}\t{}\t{}\t{}", name, cells[0].size(), join(cells[0], " | "),
                          join(cells[1], " | "), join(cells[2], " | ")),
              row);
  }
}

}  // namespace
}  // namespace gipfel
