#include <fmt/format.h>

#include <algorithm>

#include "core/records/record.h"
#include "experiments/balance/balance_findings.h"
#include "experiments/balance/played_rules.h"
#include "experiments/launch.h"
#include "experiments/play/contenders.h"
#include "experiments/play/outside_engines.h"
#include "experiments/play/time_estimates.h"
#include "experiments/sweep/parts.h"
#include "models/default_model.h"

namespace gipfel {
namespace {

// The interval is looked at after every so many games, and never before there are that many.
constexpr int64_t kGamesBetweenLooks = 100;
constexpr size_t kRecordBytesBuffered = 1 << 16;

class Balance : public Experiment {
 public:
  void declare(Schema& schema) override {
    settings_.declare(schema);
    declare_checkpoint_every(schema, checkpoint_seconds);
  }

  bool may_change(const std::string& path) const override {
    return path == "games" || path == "precision" || path == "skill.games" ||
           path.ends_with(".timeout");
  }

  Plan plan() const override {
    const auto games = static_cast<double>(settings_.most_games);
    double seconds = 0;
    for (const PlayerSettings& player : settings_.players) {
      const double own = estimated_game_seconds(player);
      seconds +=
          games *
          (own + (settings_.black.empty() ? own : estimated_game_seconds(settings_.black.front())));
      if (settings_.skill.doublings > 0)
        seconds += 3 * own * static_cast<double>(settings_.skill.games);
    }
    seconds /= playing_threads();
    if (settings_.adapts()) seconds += Launch(settings_.adaptation(0)).plan().seconds;
    Plan plan{fmt::format("{}{} games for each of {}{}, under each of:",
                          settings_.precision > 0 ? "At most " : "", settings_.most_games,
                          join(distinct_labels(settings_.players), ", "),
                          settings_.adapts() ? ", with the model adapted first" : ""),
              seconds * static_cast<double>(settings_.variants.size())};
    for (const NamedRules& variant : settings_.variants) plan.work += "\n  " + variant.name;
    return plan;
  }

  Findings perform(Run& run) override {
    keep_played_rules(run, settings_);
    arrange(run.folder.path());
    auto everyone = settings_.players;
    everyone.insert(everyone.end(), settings_.black.begin(), settings_.black.end());
    checksum_ = models_checksum(everyone);
    run.resume([&](const Json& state) { restore(state); });
    RulesMix all_rules{{}};
    for (const NamedRules& variant : settings_.variants)
      all_rules.entries.push_back({variant.rules});
    check_outside_engines(run, everyone, all_rules, rows_.front().tally.all.games() > 0);
    pace_ = Pace(share_done());
    note_provenance(run, everyone);
    save(run);
    for (size_t i = 0; i < rows_.size() && !run.stop; ++i) {
      if (settings_.adapts() && rows_[i].tally.all.games() == 0 &&
          i % settings_.players.size() == 0)
        adapt(run, rows_[i].variant);
      if (!run.stop) play_row(run, i);
    }
    return save(run);
  }

 private:
  static Path adapted_folder(const Path& folder, size_t variant) {
    return folder / "adapted" / fmt::format("variant-{}", variant + 1);
  }

  void arrange(const Path& folder) {
    const auto names = distinct_labels(settings_.players);
    for (size_t variant = 0; variant < settings_.variants.size(); ++variant) {
      for (size_t i = 0; i < names.size(); ++i) {
        BalanceRow& row = rows_.emplace_back();
        row.variant = variant;
        row.names = {
            {names[i], settings_.black.empty() ? names[i] : settings_.black.front().label()}};
        row.player =
            names[i] + (settings_.black.empty() ? "" : " against " + row.names[Colour::kBlack]);
        row.sides = {{settings_.players[i],
                      settings_.black.empty() ? settings_.players[i] : settings_.black.front()}};
        for (PlayerSettings& side : row.sides.items) {
          if (settings_.adapts(side)) {
            side.model = (adapted_folder(folder, variant) / kModelFile).string();
          } else if (!has_learned(side, settings_.variants[variant].rules)) {
            row.has_unlearned_rules = true;
          }
        }
        for (PlayerSettings stronger = row.sides[Colour::kWhite];
             std::ssize(row.skill) < settings_.skill.doublings;) {
          const auto weaker = weaker_player(stronger);
          if (!weaker) break;
          row.skill.push_back({{stronger, *weaker}, {}});
          stronger = *weaker;
        }
      }
    }
  }

  void note_provenance(Run& run, const std::vector<PlayerSettings>& everyone) const {
    int64_t games = 0;
    bool has_more = false;
    for (const BalanceRow& row : rows_) {
      games += row.tally.all.games();
      has_more |= row.tally.all.games() < settings_.most_games && !is_precise(row.tally);
      for (const SkillStep& step : row.skill) {
        games += step.tally.games();
        has_more |= step.tally.games() < settings_.skill.games;
      }
    }
    if (has_more) run.note_provenance(provenance_of(everyone), fmt::format("after game {}", games));
  }

  void adapt(Run& run, size_t variant) const {
    run_part(run, {"adapting to " + settings_.variants[variant].name, settings_.adaptation(variant),
                   adapted_folder(run.folder.path(), variant)});
  }

  bool is_precise(const BalanceTally& tally) const {
    if (settings_.precision == 0 || tally.all.games() == 0 ||
        tally.all.games() % kGamesBetweenLooks != 0)
      return false;
    const Estimate rate = wilson_interval(tally.white_wins(tally.all));
    return rate.high - rate.low <= 2 * settings_.precision;
  }

  void play_row(Run& run, size_t number) {
    BalanceRow& row = rows_[number];
    const uint64_t seed = derive_seed(settings_.seed, number);
    const int64_t games_before = row.tally.all.games();
    if (games_before < settings_.most_games && !is_precise(row.tally)) {
      play_games(run, row, seed);
      if (row.tally.all.games() > games_before) log_row(run, number);
    }
    for (size_t i = 0; i < row.skill.size() && !run.stop; ++i)
      play_skill_step(run, row, row.skill[i], derive_seed(~seed, i) >> 1);
  }

  void play_games(Run& run, BalanceRow& row, uint64_t seed) {
    std::vector<Contender> contenders{make_contender(row.sides[Colour::kWhite], run.stop)};
    // A player keeps only one side's clock.
    if (!settings_.black.empty() || row.sides[Colour::kWhite].clock.remaining > 0)
      contenders.push_back(make_contender(row.sides[Colour::kBlack], run.stop));
    const Rules& rules = settings_.variants[row.variant].rules;
    const auto plan = [&](uint64_t game) {
      return GamePlan{.rules = rules,
                      .sides = {{&contenders.front(), &contenders.back()}},
                      .seed = derive_seed(seed, 2 * game),
                      .opening_seed = derive_seed(seed, 2 * game + 1),
                      .opening_turns = settings_.opening_turns,
                      .sampled_turns = settings_.sampled_turns,
                      .max_turns = settings_.max_turns};
    };
    const FirstTurns first_turns(rules);
    TurnList scratch;
    ByColour<double> thinking_seconds;
    double turns_each = 0;
    const auto finish = [&](PlayedGame&& played) {
      fail_at_fault(run, played);
      row.tally.add(played, first_turns, scratch);
      for (const Colour side : kColours) thinking_seconds[side] += played.seconds[side];
      turns_each += static_cast<double>(played.decisions.size()) / 2;
      if (settings_.records) records_ += record_text({played.game, row.names, {}});
      after_game(run, row);
      return !is_precise(row.tally);
    };
    const auto first = static_cast<uint64_t>(row.tally.all.games());
    const bool is_timed = std::ranges::any_of(row.sides.items, &PlayerSettings::is_timed);
    const Stopwatch clock;
    const int64_t simulations_before = row.tally.simulations;
    run_games({first, settings_.most_games - first, games_in_flight_for(contenders), is_timed, plan,
               finish, [&] { return run.stop.load(); }});
    for (const Colour side : kColours)
      warn_of_overrun(run, row.sides[side], thinking_seconds[side] / std::max(turns_each, 1.0));
    playing_seconds_ += clock.seconds();
    simulations_ += row.tally.simulations - simulations_before;
  }

  void play_skill_step(Run& run, const BalanceRow& row, SkillStep& step, uint64_t seed) {
    if (step.tally.games() >= settings_.skill.games) return;
    const std::array contenders{make_contender(step.players[0], run.stop),
                                make_contender(step.players[1], run.stop)};
    PairSettings pairs;
    pairs.seed = static_cast<int64_t>(seed);
    pairs.rules.entries = {{settings_.variants[row.variant].rules}};
    pairs.max_turns = settings_.max_turns;
    const auto finish = [&](const PlayedPair& pair) {
      for (const PlayedGame& played : pair.games) fail_at_fault(run, played);
      step.tally.add(pair);
      after_game(run, row);
      return true;
    };
    const auto first = static_cast<uint64_t>(step.tally.games() / 2);
    run_pairs(pairs,
              {first, settings_.skill.games / 2 - first, games_in_flight_for(contenders),
               [&](uint64_t index) { return Seating{{&contenders[0], &contenders[1]}, index}; },
               finish, [&] { return run.stop.load(); }});
  }

  // Leaving the game out could bias the rate.
  void fail_at_fault(Run& run, const PlayedGame& played) {
    if (!played.fault) return;
    save(run);
    throw Error("an outside engine failed in game {}: {}", played.index, played.fault->message);
  }

  void after_game(Run& run, const BalanceRow& row) {
    if (records_.size() >= kRecordBytesBuffered) flush_records(run);
    if (run.is_save_due()) save(run);
    if (!run.console.wants_progress()) return;
    run.console.progress(share_done(), pace_.seconds_left(share_done()),
                         fmt::format("{}, {}: {} games", settings_.variants[row.variant].name,
                                     row.player, row.tally.all.games()));
  }

  // A row weighs as much as its players search.
  double share_done() const {
    double done = 0;
    double all = 0;
    for (const BalanceRow& row : rows_) {
      const auto weight = static_cast<double>(1 + row.sides[Colour::kWhite].simulations);
      all += weight;
      done += weight * (is_precise(row.tally)
                            ? 1
                            : std::min(1.0, static_cast<double>(row.tally.all.games()) /
                                                static_cast<double>(settings_.most_games)));
    }
    return done / all;
  }

  void log_row(Run& run, size_t number) const {
    const BalanceTally& tally = rows_[number].tally;
    run.folder.log_metrics("balance", static_cast<int64_t>(number),
                           {{"variant", settings_.variants[rows_[number].variant].name},
                            {"player", rows_[number].player},
                            {"games", tally.all.games()},
                            {"seconds", run.seconds()},
                            {"white_win_rate", wilson_interval(tally.white_wins(tally.all))}});
  }

  void flush_records(const Run& run) {
    if (!records_.empty()) append_to_file(run.folder / "games.txt", std::exchange(records_, {}));
  }

  void restore(const Json& state) {
    check_models_unchanged(state.at("models"), checksum_);
    for (size_t i = 0; i < rows_.size(); ++i) {
      const Json& saved = state.at("rows").at(i);
      saved.at("tally").get_to(rows_[i].tally);
      for (size_t step = 0; step < rows_[i].skill.size(); ++step)
        saved.at("skill").at(step).get_to(rows_[i].skill[step].tally);
    }
  }

  Findings save(Run& run) {
    flush_records(run);
    Json rows = Json::array();
    for (const BalanceRow& row : rows_) {
      rows.push_back({{"tally", row.tally}, {"skill", Json::array()}});
      for (const SkillStep& step : row.skill) rows.back()["skill"].push_back(step.tally);
    }
    Findings found = balance_findings(settings_, rows_);
    found.timing = {{"seconds", run.seconds()}};
    if (simulations_ > 0)
      found.timing["simulations_per_second"] = static_cast<double>(simulations_) / playing_seconds_;
    if (settings_.records) found.paths["records"] = "games.txt";
    if (settings_.adapts()) found.paths["adapted"] = "adapted";
    write_balance_tables(run.folder.path(), found);
    run.save({{"models", checksum_}, {"rows", rows}}, found);
    return found;
  }

  BalanceSettings settings_;
  std::vector<BalanceRow> rows_;  // by variant, then by player
  uint32_t checksum_ = 0;
  std::string records_;  // not yet written
  Pace pace_{0};
  int64_t simulations_ = 0;  // of this process's main games, as is the time
  double playing_seconds_ = 0;
};

}  // namespace

Kind balance_kind() {
  return {"balance", "Is this rule set fair, and is it a good game?", make_experiment<Balance>};
}

}  // namespace gipfel
