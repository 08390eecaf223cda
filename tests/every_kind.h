#pragma once

#include <map>

#include "tests/runs.h"

namespace gipfel {

// A short run of each kind, which saves at every chance.
class EveryKind : public Runs, public testing::WithParamInterface<std::string> {
 protected:
  static std::string yaml() {
    const std::string training =
        "network: {width: 32, hidden: 32}, round_games: 10, checkpoint_every: 0, selfplay: "
        "{simulations: 4}, "
        "training: {batch: 64, reuse: 0.5, window: {min_samples: 100}}";
    const std::map<std::string, std::string> settings{
        {"train", training + ", budget: {games: 60}, matches: {count: 2, games: 2, final_games: 2, "
                             "simulations: 4}"},
        {"sweep",
         "seeds: 1, ladder: {games: 2, simulations: 2, classic_depth: 1}, train: {budget: {games: "
         "20}, " +
             training + "}"},
        {"selfplay", "model: $MODEL, games: 200, shard_games: 9, selfplay: {simulations: 4}"},
        {"match",
         "games: 100, rules: [basic, tournament], players: [{model: $MODEL, simulations: 9}, "
         "{type: classic, depth: 1}]"},
        {"ladder",
         "games: 20, players: [random, {type: classic, depth: 2}, {model: $MODEL, search: gumbel, "
         "simulations: 4}]"},
        {"tune",
         "games: 80, final_games: 10, pairs_per_step: 2, player: {model: $MODEL, simulations: 6}"},
        {"book",
         "player: {model: $MODEL, simulations: 40}, depth: 4, width: 3, margin: 0.4, games: 20, "
         "game_simulations: 4, tree: {boards: 14, games: 3}"},
        {"suite",
         "positions: 40, model: $MODEL, game_models: $MODEL, game_simulations: 2, simulations: 8"},
        {"solve",
         "games: 15, final_games: 10, margin: 0.2, records: true, rules: basic, players: [random], "
         "grid: {reserve.black: [10, 11, 13]}"},
        {"balance",
         "games: 12, competence: {games: 2}, records: true, skill: {doublings: 1, games: 4}, "
         "players: [random, {model: "
         "$MODEL, simulations: 8}], "
         "variants: [{name: a, rules: basic}, {name: b, rules: {base: standard, row_length: 3}}]"}};
    return fmt::format("{{kind: {}, {}{}}}", GetParam(), settings.at(GetParam()),
                       learns() ? "" : ", checkpoint_every: 0");
  }

  // Learning makes no promise to repeat itself.
  static bool learns() { return GetParam() == "train" || GetParam() == "sweep"; }

  Path config_file() const { return folder.write("a.yaml", yaml_text(document(yaml()))); }

  Json summary(const std::string& name) const {
    return parse_json(text(name + "/summary.json"), name);
  }

  // Compares a finished run with an undisturbed one on one thread.
  void expect_whole(const std::string& name) {
    ASSERT_EQ(summary(name)["status"], "finished");
    if (GetParam() == "train") expect_every_round_once(name);
    if (learns()) return;
    if (!exists(folder / "plain")) run("plain", yaml(), {}, 1);
    EXPECT_EQ(summary(name)["result"], summary("plain")["result"]);
    for (const std::string file :
         {"/games.txt", "/games.csv", "/book.txt", "/suite.json", "/shards/0000003.shard"}) {
      if (!exists(folder / ("plain" + file))) continue;
      EXPECT_TRUE(text(name + file) == text("plain" + file)) << file;
    }
  }

 private:
  void expect_every_round_once(const std::string& name) const {
    int64_t games = 0;
    const std::string metrics = text(name + "/metrics.jsonl");
    for (const auto line : split(trim(metrics), '\n')) {
      const Json event = parse_json(line, "metrics");
      if (event["event"] != "round") continue;
      const auto now = event["games"].get<int64_t>();
      EXPECT_TRUE(now > games && now <= games + 10) << "a round is missing or doubled at " << now;
      games = now;
    }
    EXPECT_EQ(games, 60);
  }
};

inline auto every_kind() {
  std::vector<std::string> names;
  for (const Kind& kind : runnable_kinds()) names.push_back(kind.name);
  return testing::ValuesIn(names);
}

inline std::string kind_name(const testing::TestParamInfo<std::string>& info) { return info.param; }

}  // namespace gipfel
