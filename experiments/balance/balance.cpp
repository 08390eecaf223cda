#include "experiments/balance/balance.h"

#include <fmt/format.h>

#include <algorithm>

#include "arena/contenders.h"
#include "arena/outside_engines.h"
#include "arena/time_estimates.h"
#include "core/records/record.h"
#include "experiments/balance/balance_findings.h"
#include "experiments/balance/played_rules.h"
#include "models/default_model.h"
#include "runs/launch.h"
#include "runs/parts.h"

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

  Plan plan(int threads) const override {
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
    seconds /= threads;
    if (settings_.adapts())
      seconds += Launch(settings_.adaptation(0), settings_.adapt).plan().seconds;
    Plan plan{fmt::format("{}{} games for each of {}{}, under each of:",
                          settings_.precision > 0 ? "At most " : "", settings_.most_games,
                          join(distinct_descriptions(settings_.players), ", "),
                          settings_.adapts() ? ", with the model adapted first" : ""),
              seconds * static_cast<double>(settings_.variants.size())};
    for (const NamedRules& variant : settings_.variants) plan.work += "\n  " + variant.name;
    return plan;
  }

  std::vector<PlayerSettings> players() const override {
    auto everyone = settings_.players;
    everyone.insert(everyone.end(), settings_.black.begin(), settings_.black.end());
    return everyone;
  }

  void prepare(Run& run) override {
    keep_played_rules(run, settings_);
    arrange(run.folder);
  }

  void restore(const Json& saved) override {
    for (size_t i = 0; i < rows_.size(); ++i) {
      const Json& row = saved.at("rows").at(i);
      row.at("tally").get_to(rows_[i].tally);
      for (size_t step = 0; step < rows_[i].skill.size(); ++step)
        row.at("skill").at(step).get_to(rows_[i].skill[step].tally);
    }
  }

  Json state(Run& run) override {
    flush_records(run);
    Json rows = Json::array();
    for (const BalanceRow& row : rows_) {
      rows.push_back({{"tally", row.tally}, {"skill", Json::array()}});
      for (const SkillStep& step : row.skill) rows.back()["skill"].push_back(step.tally);
    }
    return {{"rows", rows}};
  }

  void work(Run& run) override {
    RulesMix all_rules{{}};
    for (const NamedRules& variant : settings_.variants) {
      all_rules.entries.push_back({variant.rules});
      for (const PlayerSettings& player : players()) {
        if (!settings_.adapts(player)) check_sees_rules(player, variant.rules);
      }
    }
    check_outside_engines(run, players(), all_rules, rows_.front().tally.all.games() > 0);
    note_provenance(run);
    run.save();
    run.show_progress(share_done(), [] { return "starting"; });
    for (size_t i = 0; i < rows_.size() && !run.stop; ++i) {
      if (settings_.adapts() && rows_[i].tally.all.games() == 0 &&
          i % settings_.players.size() == 0)
        adapt(run, rows_[i].variant);
      if (!run.stop) play_row(run, i);
    }
  }

  std::shared_ptr<Findings> findings(const Run& /*run*/) const override {
    auto found = std::make_shared<BalanceFindings>(balance_findings(settings_, rows_));
    if (simulations_ > 0)
      found->timing.simulations_per_second = static_cast<double>(simulations_) / playing_seconds_;
    if (settings_.records) found->paths["records"] = "games.txt";
    if (settings_.adapts()) found->paths["adapted"] = "adapted";
    for (const std::string name : {"balance", "first_turns", "gipfs_entered", "skill_trace"})
      found->paths[name] = name + ".csv";
    if (found->has_potentials()) found->paths["potentials"] = "potentials.csv";
    return found;
  }

 private:
  static Path adapted_folder(const Path& folder, size_t variant) {
    return folder / "adapted" / fmt::format("variant-{}", variant + 1);
  }

  void arrange(const Path& folder) {
    const auto names = distinct_labels(settings_.players);
    const auto descriptions = distinct_descriptions(settings_.players);
    for (size_t variant = 0; variant < settings_.variants.size(); ++variant) {
      for (size_t i = 0; i < names.size(); ++i) {
        BalanceRow& row = rows_.emplace_back();
        row.variant = variant;
        row.names = {
            {names[i], settings_.black.empty() ? names[i] : settings_.black.front().label()}};
        row.player =
            names[i] + (settings_.black.empty() ? "" : " against " + row.names[Colour::kBlack]);
        row.description =
            descriptions[i] +
            (settings_.black.empty() ? "" : " against " + settings_.black.front().description());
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

  void note_provenance(Run& run) const {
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
    if (has_more) note_provenance_after(run, players(), games);
  }

  void adapt(Run& run, size_t variant) const {
    run_part(run, {"adapting to " + settings_.variants[variant].name, settings_.adaptation(variant),
                   settings_.adapt, adapted_folder(run.folder, variant)});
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
    std::vector<Contender> contenders{
        make_contender(row.sides[Colour::kWhite], run.stop, run.cluster)};
    // A player keeps only one side's clock.
    if (!settings_.black.empty() || row.sides[Colour::kWhite].clock.remaining > 0)
      contenders.push_back(make_contender(row.sides[Colour::kBlack], run.stop, run.cluster));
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
    TurnLists scratch;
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
               finish, [&] { return run.stop.load(); }, run.cluster});
    for (const Colour side : kColours)
      warn_of_overrun(run, row.sides[side], thinking_seconds[side] / std::max(turns_each, 1.0));
    playing_seconds_ += clock.seconds();
    simulations_ += row.tally.simulations - simulations_before;
  }

  void play_skill_step(Run& run, const BalanceRow& row, SkillStep& step, uint64_t seed) {
    if (step.tally.games() >= settings_.skill.games) return;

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
    run_pairs(run, pairs, make_contenders(run, {step.players[0], step.players[1]}),
              {static_cast<uint64_t>(step.tally.games() / 2),
               static_cast<uint64_t>(settings_.skill.games / 2), finish});
  }

  // Leaving the game out could bias the rate.
  void fail_at_fault(Run& run, const PlayedGame& played) {
    if (!played.fault) return;
    run.save();
    throw Error("an outside engine failed in game {}: {}", played.index, played.fault->message);
  }

  void after_game(Run& run, const BalanceRow& row) {
    if (records_.size() >= kRecordBytesBuffered) flush_records(run);
    run.save_if_due();
    if (!run.console.wants_progress()) return;  // The share takes a pass over every row.
    run.show_progress(share_done(), [&] {
      return fmt::format("{}, {}: {} games", settings_.variants[row.variant].name, row.description,
                         row.tally.all.games());
    });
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
    run.log_metrics("balance", static_cast<int64_t>(number),
                    {{"variant", settings_.variants[rows_[number].variant].name},
                     {"player", rows_[number].player},
                     {"games", tally.all.games()},
                     {"seconds", run.seconds()},
                     {"white_win_rate", wilson_interval(tally.white_wins(tally.all))}});
  }

  void flush_records(const Run& run) {
    if (!records_.empty()) append_to_file(run.folder / "games.txt", std::exchange(records_, {}));
  }

  BalanceSettings settings_;
  std::vector<BalanceRow> rows_;  // by variant, then by player

  std::string records_;  // not yet written

  int64_t simulations_ = 0;  // of this process's main games, as is the time
  double playing_seconds_ = 0;
};

}  // namespace

Kind balance_kind() {
  return make_kind<Balance, BalanceFindings>("balance",
                                             "Is this rule set fair, and is it a good game?");
}

}  // namespace gipfel
