#include "experiments/tune/tune.h"

#include <fmt/format.h>

#include "arena/contenders.h"
#include "arena/time_estimates.h"
#include "experiments/tune/tune_findings.h"
#include "experiments/tune/tuned_settings.h"
#include "harness/run.h"
#include "harness/yaml/yaml.h"

namespace gipfel {
namespace {

class Tune : public Experiment {
 public:
  void declare(Schema& schema) override {
    pairs_.declare(schema);
    schema.section("player", player_, "The `mcts` player, with the values to start from.");
    schema.sections("parameters", tuned_,
                    "What to tune; if empty, every real-valued setting of the search.");
    declare_paired_games(schema, "games", games_, "Games of tuning.");
    schema.number("pairs_per_step", pairs_per_step_, {1, 4096},
                  "Pairs that are played at once, each with its own probe around the same values.");
    declare_paired_games(schema, "final_games", final_games_,
                         "Games of the tuned values against the starting ones.");
    declare_checkpoint_every(schema, checkpoint_seconds);
    schema.check([this] {
      Schema(player_).read({});  // Completes a player that the file left out.
      space_ = std::make_unique<TunedPlayer>(player_, tuned_);
      values_ = space_->start();
    });
  }

  bool may_change(const std::string& path) const override { return path == "final_games"; }

  void derive_defaults(const GivenKeys& given, int /*threads*/) override {
    pairs_.derive_defaults(given);
  }

  Plan plan(int threads) const override {
    std::vector<std::string> names;
    names.reserve(tuned_.size());
    for (const TunedSetting& each : tuned_) names.push_back(each.setting);
    return {
        fmt::format("{} games of SPSA over {}, then a match of {} games.", games_,
                    join(names, ", "), final_games_),
        2 * estimated_game_seconds(player_) * static_cast<double>(games_ + final_games_) / threads};
  }

  std::vector<PlayerSettings> players() const override { return {player_}; }

  std::string reuse_advice(const Path& folder) const override {
    return "To use the tuned values, give a player this key: extends: " +
           yaml_text(Value::scalar(absolute(folder / "tuned.yaml").string()), YamlStyle::kOneLine);
  }

  void restore(const Json& saved) override {
    pairs_.openings.check_unchanged(saved.at("openings"));
    saved.at("played").get_to(played_);
    for (size_t i = 0; i < values_.size(); ++i) saved.at("values").at(i).get_to(values_[i]);
    saved.at("match").get_to(match_);
  }
  Json state(Run& /*run*/) override {
    return {{"played", played_},
            {"values", values_},
            {"match", match_},
            {"openings", pairs_.openings.checksum()}};
  }

  void check(Run& run) override { check_players(run, {player_}, pairs_.rules, played_ > 0); }

  std::optional<SpentLimit> spent_limit() const override {
    return limit_if(share_done() >= 1, "final_games", final_games_);
  }

  void work(Run& run) override {
    evaluator_ = make_contender(player_, run.stop, run.cluster).evaluator;
    // Each pair of the tuning has players of its own, so only the final match can repeat a game.
    pairs_.warn_of_few_openings(run, final_games_ / 2);
    std::vector<EngineFault> none;  // An mcts player has no faults.
    GameLog log(run, pairs_.max_faults, none);
    if (share_done() < 1) note_provenance_after(run, {player_}, 2 * played_);
    if (played_ == 0) log_values(run);
    while (is_tuning() && !run.stop) {
      take_step(run, log);
      after_games(run);
    }
    if (!run.stop) play_final_match(run, log);
    warn_of_repeats(run, match_.games(), match_.counted_games());
  }

  std::shared_ptr<Findings> findings(const Run& run) const override {
    const auto found = std::make_shared<TuneFindings>();
    const auto values = space_->rounded(values_);
    for (size_t i = 0; i < values.size(); ++i)
      found->result.parameters.push_back({tuned_[i].setting, space_->start()[i], values[i]});
    found->result.match = match_.result();
    found->fragment = yaml_text(space_->fragment(values));
    found->answer =
        match_.games() == 0
            ? fmt::format("After {} of {} games of tuning: {}.", 2 * played_, games_, values_text())
            : fmt::format("The tuned values ({}) score {} against the starting ones, {}.",
                          values_text(), match_.score_text(), elo_text(found->result.match.elo));
    found->paths = {{"fragment", "tuned.yaml"}, {"values", "tuned.csv"}};
    found->advice = reuse_advice(run.folder);
    mention_game_log({}, *found);
    return found;
  }

 private:
  bool is_tuning() const { return 2 * played_ < games_; }
  double share_done() const {
    return 2 * static_cast<double>(played_) / static_cast<double>(games_ + final_games_);
  }
  Contender contender(const std::vector<double>& values) const {
    return make_search_contender(space_->with(values), evaluator_);
  }

  // A step counts whole or not at all, so a run that is stopped repeats an unbroken one.
  void take_step(Run& run, GameLog& log) {
    Spsa spsa(space_->parameters(), values_, static_cast<int64_t>(games_ / 2));
    const uint64_t count = std::min(pairs_per_step_, games_ / 2 - played_);
    std::vector<SpsaProbe> probes;
    std::vector<Contender> sides;
    for (uint64_t pair = played_; pair < played_ + count; ++pair) {
      Random random(derive_seed(derive_seed(pairs_.seed, 2), pair));
      probes.push_back(spsa.probe(static_cast<int64_t>(pair), random));
      sides.push_back(contender(probes.back().plus));
      sides.push_back(contender(probes.back().minus));
    }
    std::vector<PlayedPair> results;
    const auto seat = [&](uint64_t pair) {
      return Seating{{&sides[2 * (pair - played_)], &sides[2 * (pair - played_) + 1]}, pair};
    };
    const auto finish = [&](const PlayedPair& pair) {
      results.push_back(pair);
      return true;
    };
    run_pairs(run, pairs_, sides, {played_, played_ + count, finish, seat});
    if (results.size() < count) return;
    for (size_t i = 0; i < count; ++i) {
      Tally tally;
      tally.add(results[i]);
      spsa.update(static_cast<int64_t>(played_++), probes[i],
                  static_cast<int>(tally.wins - tally.losses));
      log.add(results[i], {"plus", "minus"});
    }
    values_ = spsa.values();
    if (is_logged(played_ / pairs_per_step_) || !is_tuning()) log_values(run);
  }

  void play_final_match(Run& run, GameLog& log) {
    const std::array sides{contender(space_->rounded(values_)), contender(space_->start())};

    const auto finish = [&](const PlayedPair& pair) {
      ++played_;
      match_.add(pair);
      log.add(pair, {"tuned", "start"});
      after_games(run);
      return true;
    };
    run_pairs(run, pairs_, sides, {played_, (games_ + final_games_) / 2, finish});
  }

  void after_games(Run& run) const {
    run.save_if_due();
    run.show_progress(share_done(), [&] {
      return is_tuning() ? values_text() : "tuned against start: " + match_.score_text();
    });
  }

  void log_values(Run& run) const {
    Json values;
    for (size_t i = 0; i < tuned_.size(); ++i) values[tuned_[i].setting] = values_[i];
    run.log_metrics("tune", static_cast<int64_t>(2 * played_),
                    {{"games", 2 * played_}, {"seconds", run.seconds()}, {"values", values}});
  }

  std::string values_text() const {
    const auto values = space_->rounded(values_);
    std::vector<std::string> parts;
    parts.reserve(values.size());
    for (size_t i = 0; i < values.size(); ++i)
      parts.push_back(tuned_[i].setting + " " + real_text(values[i]));
    return join(parts, ", ");
  }

  PairSettings pairs_;
  PlayerSettings player_;
  std::vector<TunedSetting> tuned_;
  uint64_t games_ = 4000;
  uint64_t pairs_per_step_ = 16;
  uint64_t final_games_ = 400;
  std::unique_ptr<TunedPlayer> space_;

  std::shared_ptr<const Evaluator> evaluator_;

  uint64_t played_ = 0;  // pairs, of tuning and then of the final match
  std::vector<double> values_;
  Tally match_;
};

}  // namespace

Kind tune_kind() {
  return make_kind<Tune, TuneFindings>("tune", "What are the best search settings?");
}

}  // namespace gipfel
