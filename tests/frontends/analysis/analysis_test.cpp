#include <nlohmann/json.hpp>

#include "core/records/record.h"
#include "core/text/position_text.h"
#include "frontends/analysis/analyze_command.h"
#include "tests/random_games.h"
#include "tests/support.h"

namespace gipfel {
namespace {

std::string analyse(const std::string& source, bool as_json) {
  AnalyzeOptions options;
  options.source = source;
  options.as_json = as_json;
  options.analysis.limits.simulations = 200;
  options.model = GIPFEL_BIN_DIR "/../share/gipfel/default.safetensors";
  std::ostringstream output;
  analyze_command(options, output);
  return output.str();
}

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

TEST(Analyze, ABadRecordNamesTheTurnAndShowsTheBoard) {
  const TempFolder folder;
  const std::string error =
      error_of([&] { analyse(folder.write("bad.txt", "1. c2 d2\n2. c2\n"), false); });
  EXPECT_TRUE(contains(error, "bad.txt: line 2: turn 3, by White: 'c2': c2 is occupied"));
  EXPECT_TRUE(contains(error, "reserve 11"));
  EXPECT_TRUE(
      contains(error_of([&] { analyse(folder.write("empty.txt", ""), false); }), "no turns"));
}

}  // namespace
}  // namespace gipfel
