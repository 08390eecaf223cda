#include "base/bytes.h"
#include "core/records/record.h"
#include "experiments/kinds.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

using Logs = Runs;

constexpr auto kLoggedMatch = "{kind: match, games: 6, players: [random, random]}";

TEST_F(Logs, ThatAreCutLoseOnlyTheirLastLine) {
  run("r", kLoggedMatch);
  for (const std::string log : {"r/metrics.jsonl", "r/games.txt", "r/games.csv"})
    resize_file(folder / log, size_or_zero(folder / log) - 8);
  EXPECT_EQ(run("r", kLoggedMatch, {"games=10"}).result,
            run("whole", kLoggedMatch, {"games=10"}).result);
  EXPECT_TRUE(contains(text("r/summary.json"), "games.txt has lost its end"));
  EXPECT_EQ(parse_records(text("r/games.txt")).size(), 10U);
  EXPECT_TRUE(contains(text("r/games.csv"), "yes\n6,3,"));
}

TEST_F(Logs, DamagedLinesAreLeftOutOfTheReport) {
  run("r", kLoggedMatch);
  const std::string damage =
      "{\"event\":\"ma{\"event\"\n7\n{\"event\":\"match\",\"score\":{\"low\":1}}\n";
  folder.write("r/metrics.jsonl", damage + text("r/metrics.jsonl"));
  EXPECT_EQ(run("r", kLoggedMatch, {"games=8"}).result["games"], 8);
  EXPECT_TRUE(contains(text("r/report.html"), "damaged lines of metrics.jsonl (1)"));
  remove(folder / "r/metrics.jsonl");
  EXPECT_TRUE(contains(report_html({folder / "r"}), "in 8 games"));
}

TEST_F(Logs, TensorBoardIsToldWhereARunRestarts) {
  Json saved;
  {
    RunFolder killed(folder / "r");
    killed.log_metrics("round", 10, {{"loss", 1}});
    saved = killed.log_sizes();
    killed.log_metrics("round", 20, {{"loss", 1}});
  }
  remove_all(folder / "r/tensorboard");
  RunFolder resumed(folder / "r");
  resumed.rewind_logs(saved, {});
  resumed.log_metrics("round", 25, {{"loss", 1}});

  const std::string file =
      read_file(*std::filesystem::directory_iterator(folder / "r/tensorboard"), 999);
  ByteReader reader(file);
  std::string event;
  for (int record = 0; record < 2; ++record) {
    const auto size = reader.get<uint64_t>();
    reader.get<uint32_t>();
    event = reader.bytes(size);
    reader.get<uint32_t>();
  }
  // After the time come step 11 and a session log whose status is START.
  EXPECT_EQ(event.substr(9), "\x10\x0B\x3A\x02\x08\x01");
}

TEST(JsonFiles, OnlyBracketsOutsideTextCountAsNesting) {
  const std::string brackets(100'000, '[');
  EXPECT_TRUE(contains(error_of([&] { parse_json(brackets, "a"); }), "a: it nests deeper"));
  EXPECT_EQ(parse_json("[\"\\\"" + brackets + "\"]", "a").size(), 1U);
}

}  // namespace
}  // namespace gipfel
