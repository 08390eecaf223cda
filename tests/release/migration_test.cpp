#include "harness/migration.h"

#include <zip.h>

#include "arena/book_file.h"
#include "base/checksum.h"
#include "core/records/record.h"
#include "models/default_model.h"
#include "tests/program.h"
#include "tests/release/stored_files.h"
#include "training/unseen_counts.h"

// The run folders of earlier releases. formats-1 has those of 0.1.0. runs-0.2.0 has a finished and
// a stopped run of every kind, with the files in configs/ that began them.
namespace gipfel {
namespace {

class FirstRelease : public StoredFiles {
 protected:
  FirstRelease() : StoredFiles("formats-1") {}

  Outcome resume(const std::string& name, const std::vector<std::string>& assignments = {}) {
    return run(name, text(name + "/config.yaml"), assignments);
  }
  // A finished run that lacks its report works out its results again, from its state.
  Outcome republish(const std::string& name) {
    remove(folder / name / "report.html");
    return resume(name);
  }
};

// 0.1.0 listed a study's first turns in another order, and with narrower intervals.
Json with_first_turns_by_name(Json result) {
  if (!result.contains("rows")) return result;
  for (Json& row : result["rows"]) {
    Json turns;
    for (Json turn : row["first_turns"]) {
      turn.erase("low");
      turn.erase("high");
      turns[turn["turn"].get<std::string>()] = turn;
    }
    row["first_turns"] = turns;
  }
  return result;
}

TEST_F(FirstRelease, EveryKindOfRunIsReadWholeAndResumes) {
  for (const auto& [kind, more] :
       std::vector<std::pair<std::string, std::string>>{{"train", "budget.games=8"},
                                                        {"selfplay", "games=5"},
                                                        {"match", "games=6"},
                                                        {"ladder", "games=4"},
                                                        {"tune", "final_games=4"},
                                                        {"balance", "games=9"},
                                                        {"sweep", ""}}) {
    const Json stored = stored_json(kind + "/summary.json")["result"];
    const Json read = republish(kind).result;
    expect_all_kept(with_first_turns_by_name(stored), with_first_turns_by_name(read), kind);
    if (!more.empty()) {
      EXPECT_NE(resume(kind, {more}).result, read) << kind;
    }
  }
  EXPECT_FALSE(contains(output.str(), "set aside"));
}

TEST_F(FirstRelease, EveryKindHasAReportThatChangesNothing) {
  const auto before = contents(".");
  for (const char* kind : {"train", "selfplay", "match", "ladder", "tune", "balance", "sweep"})
    EXPECT_TRUE(contains(report_html({kind}), "Gipfel 0.1.0")) << kind;
  EXPECT_EQ(read_summary("match").result["counted_games"], 4);
  EXPECT_EQ(read_summary("balance").result["rows"][0]["fairness"]["verdict"], "too few games");
  EXPECT_TRUE(contents(".") == before);
}

TEST_F(FirstRelease, RunsKeepTheirSettingsAndWarnThatTheSearchHasChanged) {
  run("tune",
      "{kind: tune, games: 4, final_games: 4, player: {model: transformer.safetensors, "
      "simulations: 2}}");
  EXPECT_EQ(text("tune/changes.txt"), "final_games changes from 2 to 4.\n");
  for (const char* kept : {"exploration: 0.9\n", "run_share: 0\n", "batch: 1\n"})
    EXPECT_TRUE(contains(text("tune/config.yaml"), kept));
  EXPECT_TRUE(contains(text("tune/summary.json"), "search changed after game 6,"));
  EXPECT_EQ(run("train", "{kind: train, budget: {games: 6}}").result["rating"]["anchor"],
            "itself after 4 games");
  EXPECT_EQ(text("train/changes.txt"), "budget.games changes from 4 to 6.\n");
  EXPECT_TRUE(contains(text("train/summary.json"), "search changed after game 4,"));
}

TEST_F(FirstRelease, AStudyGetsNoVariedTurns) {
  Value config = load_yaml_file("balance/config.yaml");
  apply_assignment(config, "sampled_turns=0");
  folder.write("balance/config.yaml", yaml_text(config));
  republish("balance");
  EXPECT_TRUE(contains(text("balance/config.yaml"), "varied_turns: 0\n"));
}

TEST_F(FirstRelease, AStudyWhoseVariantWasMisreadIsRefused) {
  // 0.1.0 took such a variant for Standard, where it means the study's own rules.
  Value config = load_yaml_file("balance/config.yaml");
  apply_assignment(config, "rules=basic");
  apply_assignment(config, "variants.0={name: a, rules: {reserve: 12}}");
  folder.write("balance/config.yaml", yaml_text(config));
  Json summary = stored_json("balance/summary.json");
  summary["result"]["rows"][0]["rules"] = "standard";
  folder.write("balance/summary.json", json_text(summary));
  const auto before = contents("balance");
  const std::string refused = error_of([&] { resume("balance"); });
  EXPECT_TRUE(contains(refused, "the variant 'a' was played as 'standard'"));
  EXPECT_TRUE(contains(refused, " report "));
  EXPECT_TRUE(contents("balance") == before);
}

TEST_F(FirstRelease, TheRulesOfATrainingRunsStartAreSeparatedFromItsOwn) {
  Json progress{{"rules", {"basic", "standard"}}, {"logs", Json::object()}};
  const Value config = parse_yaml("{rules: basic, start_from: default}", "config");
  migrate_state(progress, {folder.path(), "train", config, {}});
  EXPECT_EQ(progress["rules"].dump(), R"(["basic"])");
  EXPECT_EQ(progress["start_rules"].dump(), R"(["basic","standard"])");
}

TEST_F(FirstRelease, AFolderOfALaterVersionIsRefused) {
  folder.write("match/version.json", R"({"format": "gipfel-run", "version": 99})");
  EXPECT_TRUE(contains(error_of([&] { resume("match"); }), "format version 99"));
}

class SecondRelease : public StoredFiles {
 protected:
  SecondRelease() : StoredFiles("runs-0.2.0") {}

  Outcome resume(const std::string& name, const std::vector<std::string>& assignments = {}) {
    return run(name, text("configs/" + Path(name).filename().string() + ".yaml"), assignments);
  }
  // A finished run that lacks its report works out its results again, from its state.
  Outcome republish(const std::string& name) {
    remove(folder / name / "report.html");
    return resume(name);
  }
};

class SecondReleaseKind : public SecondRelease, public testing::WithParamInterface<std::string> {
 protected:
  const std::string finished = "finished/" + GetParam();
  const std::string stopped = "stopped/" + GetParam();
};

TEST_P(SecondReleaseKind, AFinishedRunKeepsItsResultsAndFiles) {
  const Json stored = stored_json(finished + "/summary.json")["result"];
  const auto before = contents(finished);
  resume(finished);
  EXPECT_TRUE(contents(finished) == before);
  expect_all_kept(stored, republish(finished).result, finished);
  EXPECT_EQ(check_is_run_folder(finished), kRunFolderVersion);
  for (const auto& [path, bytes] : before) {
    const bool holds_games = path.extension() == ".shard" || path.extension() == ".txt";
    EXPECT_TRUE(holds_games ? read_file(path, 1 << 28) == bytes : exists(path)) << path;
  }
}

TEST_P(SecondReleaseKind, AStoppedRunGoesOnToItsEnd) {
  const Json stored = stored_json(stopped + "/summary.json");
  ASSERT_EQ(stored["status"], "stopped");
  const auto before = contents(stopped);
  const Outcome found = resume(stopped);
  EXPECT_EQ(found.status, "finished");
  EXPECT_NE(found.result, stored["result"]);
  EXPECT_TRUE(contains(output.str(), "Resuming"));
  EXPECT_FALSE(contains(text(stopped + "/summary.json"), "search changed"));
  for (const auto& [path, bytes] : before) {
    if (path.filename() != "games.txt" && path.extension() != ".shard") continue;
    EXPECT_TRUE(read_file(path, 1 << 28).starts_with(bytes)) << path;
  }
  // Only `classic` and `random` play in these, so they end as an unbroken run of 0.2.0 did.
  if (GetParam() == "match" || GetParam() == "balance" || GetParam() == "solve")
    expect_all_kept(stored_json(finished + "/summary.json")["result"], found.result, stopped);
}

TEST_P(SecondReleaseKind, AReportAPlanAndARefusalChangeNothing) {
  const auto before = contents(stopped);
  EXPECT_TRUE(contains(report_html({stopped}), "Gipfel 0.2.0"));
  EXPECT_GT(make_launch(load_yaml_file(stopped + "/config.yaml"), stopped).plan().seconds, 0);
  EXPECT_TRUE(contains(error_of([&] { resume(stopped, {"seed=2"}); }), "seed = 1"));
  EXPECT_TRUE(contents(stopped) == before);
}

// A run writes config.yaml, version.json, its state and its summary, in that order. Putting back
// the old files from some point on gives the folder that a kill at that point would leave.
TEST_P(SecondReleaseKind, AKillBetweenAnyTwoFilesLeavesAFolderThatOpens) {
  const std::vector<std::string> files{
      "version.json", GetParam() == "train" ? "checkpoint.safetensors" : kStateFile, kSummaryFile};
  const auto old = contents(finished);
  const Json whole = republish(finished).result;
  for (size_t first = 0; first < files.size(); ++first) {
    for (const std::string& file : std::span(files).subspan(first))
      write_atomically(folder / finished / file, old.at(folder / finished / file));
    EXPECT_NO_THROW(report_html({finished}));
    EXPECT_EQ(republish(finished).result, whole) << files[first];
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, SecondReleaseKind,
                         testing::Values("train", "selfplay", "match", "ladder", "tune", "sweep",
                                         "balance", "solve", "book"),
                         [](const auto& kind) { return kind.param; });

TEST_F(SecondRelease, AMatchOfTheShippedModelResumesOnlyWhileThatModelShips) {
  const bool still_ships =
      stored_json("shipped/state.json")["state"]["provenance"]["shipped_model"] ==
      crc32c(read_file(default_model_path(), 1 << 28));
  EXPECT_TRUE(contains(error_of([&] { resume("shipped", {"games=4"}); }),
                       still_ships ? "(no error)" : "ships another model"));
}

TEST_F(SecondRelease, AResumedTrainingRunFillsInItsUnseenCounts) {
  const auto has_filled_rows = [] {
    return !unseen_counts(load_model("finished/train/model.safetensors"), false).empty();
  };
  EXPECT_FALSE(has_filled_rows());
  resume("finished/train", {"budget.games=10"});
  EXPECT_TRUE(has_filled_rows());
}

TEST_F(SecondRelease, ARunThatHasLostItsSettingsIsRefused) {
  remove(folder / "stopped/match/config.yaml");
  EXPECT_TRUE(contains(error_of([&] { resume("stopped/match"); }), "config.yaml: it is missing"));
}

TEST_F(SecondRelease, ARefusalGivesTheCommandThatCarriesTheWorkOver) {
  for (const auto& [kind, advice] : {std::pair{"train", "start_from="},
                                     {"selfplay", "shards="},
                                     {"tune", "extends: "},
                                     {"book", "openings: "}}) {
    const std::string name = fmt::format("finished/{}", kind);
    EXPECT_TRUE(contains(error_of([&] { resume(name, {"seed=2"}); }), advice));
  }
}

TEST_F(SecondRelease, ASweepsLastLadderMayLackTheDroppedVariants) {
  // 0.1.0 began such ladders.
  Json state = read_state_file("stopped/sweep/state.json");
  state["standings"][0]["dropped"] = true;
  write_state_file("stopped/sweep/state.json", state);
  remove_all(folder / "stopped/sweep/ladder-2");
  run("stopped/sweep/ladder-2",
      "{kind: ladder, games: 4, rules: basic, players: [{type: classic, depth: 1}, {name: "
      "variant-2-seed-1, model: stopped/sweep/trials/variant-2-seed-1, simulations: 2}]}");
  // A sweep gives a ladder its players as defaults, and not as the user's keys.
  Json ladder = read_state_file("stopped/sweep/ladder-2/state.json");
  ladder.erase("given");
  write_state_file("stopped/sweep/ladder-2/state.json", ladder);
  const Json variants = resume("stopped/sweep").result["variants"];
  EXPECT_EQ(variants[0]["stage"], 2);
  EXPECT_EQ(variants[1]["stage"], 1);
  EXPECT_EQ(variants[1]["seeds"], state["standings"][0]["elos"]);
}

TEST_F(SecondRelease, TrialsThatJoinASweepGetNoQuickNetwork) {
  resume("finished/sweep", {"variants=[{}, {network: {type: line, hidden: 32}}]"});
  EXPECT_TRUE(
      contains(text("finished/sweep/trials/variant-3-seed-1/config.yaml"), "quick_width: 0\n"));
  EXPECT_EQ(read_state_file("finished/sweep/state.json")["default_sizes"]["quick_width"], 0);
}

TEST_F(SecondRelease, ItsBookStartsGamesAndItsRecordsAreRead) {
  const auto lines = read_book("finished/book/book.txt").back().lines;
  EXPECT_EQ(lines.size(), stored_json("finished/book/summary.json")["result"]["even_lines"]);
  const Outcome match = run(
      "m",
      "{kind: match, games: 2, rules: basic, players: [random, random], openings: finished/book}");
  EXPECT_EQ(match.result["games"], 2);

  const auto records = parse_records(text("finished/match/games.txt"));
  EXPECT_EQ(records.size(), 12U);
  EXPECT_TRUE(std::ranges::any_of(records, &Record::swapped));
  EXPECT_TRUE(
      std::ranges::any_of(records, [](const Record& each) { return each.game.has_potentials(); }));
}

// The archive's comment, which gives the format's version, and each array's checksum by its name.
Json npz_contents(const char* path) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open(path, ZIP_RDONLY, nullptr),
                                                               zip_discard);
  if (!archive) throw Error("{}: cannot open", path);
  Json found{{"comment", zip_get_archive_comment(archive.get(), nullptr, 0)}};
  zip_stat_t array;
  for (zip_uint64_t i = 0; zip_stat_index(archive.get(), i, 0, &array) == 0; ++i)
    found[array.name] = array.crc;
  return found;
}

TEST_F(SecondRelease, ItsShardStillGivesTheArraysThatItExported) {
  const pid_t process = start_gipfel(
      {"export", "finished/selfplay/shards/0000000.shard", "--format", "npz", "--out", "now.npz"},
      "log");
  ASSERT_EQ(wait_for(process), 0) << text("log");
  const Json then = npz_contents("samples.npz");
  EXPECT_TRUE(then.contains("policy.npy"));
  expect_all_kept(then, npz_contents("now.npz"), "npz");
}

}  // namespace
}  // namespace gipfel
