#include "experiments/selfplay/selfplay.h"

#include <fmt/format.h>

#include "arena/contenders.h"
#include "arena/time_estimates.h"
#include "base/resources.h"
#include "harness/report/report.h"
#include "harness/run.h"
#include "models/default_model.h"
#include "selfplay/game_metrics.h"
#include "selfplay/generator.h"
#include "selfplay/shard.h"
#include "selfplay/work_sharing.h"

namespace gipfel {
namespace {

struct SelfplayTiming {
  double simulations_per_second = 0;
};
GIPFEL_JSON(SelfplayTiming, simulations_per_second)

struct SelfplayFindings : FindingsOf<GameStats, SelfplayTiming> {
  void draw(Report& report) const override { plot_selfplay(report); }
};

class Selfplay : public Experiment {
 public:
  void declare(Schema& schema) override {
    declare_seed(schema, seed_);
    declare_rules_mix(schema, rules_);
    schema.text("model", network_.model,
                "A model file, a run folder, an [ONNX file](export.md#any-network-as-a-player), or "
                "`default` for the one that ships.");
    network_.declare_bot(schema,
                         "A [Python function](python.md#any-function-as-a-player) that plays in "
                         "place of the model and its search.");
    declare_inference(schema, network_.inference);
    declare_device(schema, network_.device);
    schema.number("games", games_, {1, 1e12}, "How many games.");
    schema.number("shard_games", shard_games_, {1, 50'000}, "Games in each shard.");
    schema.flag("records", records_, "Whether to write the games as text too.");
    schema.number(
        "disk_gigabytes", disk_gigabytes_, {0, 1e9},
        "The run stops with an error before its shards and records outgrow this. 0 is no limit.");
    schema.section("selfplay", settings_, "How the games are played.");
    declare_checkpoint_every(schema, checkpoint_seconds);
    schema.check([this] { Schema(network_).read({}); });
  }

  bool may_change(const std::string& path) const override {
    return path == "games" || path == "records" || path == "device" || path == "disk_gigabytes" ||
           path == "selfplay.games_in_flight";
  }

  Plan plan(int threads) const override {
    PlayerSettings player = network_;
    player.simulations = static_cast<int64_t>(settings_.mean_simulations());
    return {fmt::format("{} games of self-play at {} simulations a turn.", games_,
                        settings_.simulations),
            2 * estimated_game_seconds(player) * static_cast<double>(games_) / threads};
  }

  std::vector<PlayerSettings> players() const override { return {network_}; }
  std::string reuse_advice(const Path& folder) const override {
    return fmt::format("To learn from its games: {} run configs/distil.yaml --set {}",
                       program_command(), shell_word("shards=" + folder.string()));
  }
  void restore(const Json& saved) override { saved.at("totals").get_to(totals_); }
  Json state(Run& /*run*/) override { return {{"totals", totals_}}; }

  void check(Run& run) override {
    check_players(run, {network_}, rules_, totals_.games > 0);
    measure_shards(run);
    if (totals_.games < games_ && !has_room()) fail_for_lack_of_room();
  }

  std::optional<SpentLimit> spent_limit() const override {
    return limit_if(totals_.games >= games_, "games", games_);
  }

  void work(Run& run) override {
    if (rules_.has_pie())
      run.warn("self-play plays the rules without the pie rule, whose positions are the same");
    const Contender player = make_contender(network_, run.stop, run.cluster);
    const Generator generator(settings_, rules_.without_pie(), seed_,
                              network_.type == PlayerType::kBot
                                  ? player
                                  : selfplay_contender(settings_, player.evaluator));
    const auto show_progress = [&](const PlayedGame& played) {
      run.show_progress(static_cast<double>(played.index + 1) / static_cast<double>(games_),
                        [&] { return fmt::format("{} games", played.index + 1); });
    };
    if (totals_.games < games_) note_provenance_after(run, {network_}, totals_.games);
    while (totals_.games < games_ && !run.stop) {
      if (!has_room()) {
        run.save();
        fail_for_lack_of_room();
      }
      const Stopwatch clock;
      const int64_t room = shard_games_ - totals_.games % shard_games_;
      auto games = generator.play(totals_.games, std::min(room, games_ - totals_.games),
                                  {[&] { return run.stop.load(); }, show_progress, run.cluster});
      if (games.empty()) break;
      GameStats fresh;
      fresh.add(games);
      Json metrics = game_metrics(games);
      metrics["simulations_per_second"] = static_cast<double>(fresh.simulations) / clock.seconds();
      store(run, generator, std::move(games));
      metrics.update({{"games", totals_.games},
                      {"samples", totals_.samples},
                      {"seconds", run.seconds()},
                      {"cpu_seconds", run.processor_seconds()}});
      if (is_logged(totals_.games / shard_games_)) run.log_metrics("round", totals_.games, metrics);
      run.save_if_due();
    }
  }

  std::shared_ptr<Findings> findings(const Run& run) const override {
    const auto found = std::make_shared<SelfplayFindings>();
    found->answer = fmt::format(
        "{} games of self-play gave {} samples; White won {}, Black {}, and {} were unfinished.",
        totals_.games, totals_.samples, totals_.white_wins,
        totals_.games - totals_.white_wins - totals_.unfinished, totals_.unfinished);
    found->result = totals_;
    found->timing = {static_cast<double>(totals_.simulations) / run.seconds()};
    found->paths = {{"shards", "shards"}};
    if (records_) found->paths["records"] = "games";
    found->advice = reuse_advice(run.folder);
    return found;
  }

 private:
  // A shard that a stop left short is filled up, so the files are those of an unbroken run.
  void store(Run& run, const Generator& generator, std::vector<PlayedGame> games) {
    const ShardStore shards(run.folder);
    const int64_t number = totals_.games / shard_games_;
    const int64_t stored = totals_.games % shard_games_;
    totals_.add(games);
    if (stored > 0) {
      auto earlier = shards.read(number, run.warner());
      if (std::ssize(earlier) < stored) earlier = generator.play(number * shard_games_, stored);
      games.insert(games.begin(), earlier.begin(), earlier.begin() + stored);
    }
    shards.write(number, games, records_, on_idle_threads);
    last_bytes_ = shards.bytes(number);
    disk_bytes_ += last_bytes_;
  }

  // Sums the sizes of the full shards. A short one is counted when it is filled up.
  void measure_shards(const Run& run) {
    const ShardStore shards(run.folder);
    for (int64_t number = 0; number < totals_.games / shard_games_; ++number)
      disk_bytes_ += last_bytes_ = shards.bytes(number);
  }

  // Assumes that the next shard is at most a tenth larger than the last.
  bool has_room() const {
    const double with_next =
        static_cast<double>(disk_bytes_) + 1.1 * static_cast<double>(last_bytes_);
    return disk_gigabytes_ == 0 || with_next <= disk_gigabytes_ * 1e9;
  }

  [[noreturn]] void fail_for_lack_of_room() const {
    throw Error("after {} games, another shard would not fit disk_gigabytes; raise it to resume",
                totals_.games);
  }

  int64_t seed_ = 1;
  RulesMix rules_;
  PlayerSettings network_;
  int64_t games_ = 1000;
  int64_t shard_games_ = 1000;
  bool records_ = true;
  SelfplaySettings settings_;
  double disk_gigabytes_ = 0;
  GameStats totals_;
  uint64_t disk_bytes_ = 0;
  uint64_t last_bytes_ = 0;
};

}  // namespace

Kind selfplay_kind() {
  return make_kind<Selfplay, SelfplayFindings>("selfplay",
                                               "Write samples with a model that stays as it is.");
}

void plot_selfplay(Report& report) {
  report.plot({"round", "/simulations_per_second", ""},
              {"Self-play throughput", "", "Simulations a second"});
  report.plot(
      {"round", "/opening_variety", "", 100},
      {"Opening variety", "", "Distinct positions at turn 16 (%)", "Within each round of games."});
  report.plot({"round", "/mean_turns", ""}, {"Game length", "", "Turns"});
}

}  // namespace gipfel
