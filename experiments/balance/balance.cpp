#include "experiments/balance/balance.h"

#include <fmt/format.h>

#include <algorithm>

#include "arena/contenders.h"
#include "arena/time_estimates.h"
#include "core/text/rules_text.h"
#include "experiments/balance/balance_findings.h"
#include "experiments/balance/row_games.h"

namespace gipfel {
namespace {

// The interval's width is checked only at multiples of this many games, or once each of a panel's
// models has had its turn.
constexpr int64_t kGamesBetweenLooks = 100;

class Balance : public Experiment {
 public:
  void declare(Schema& schema) override {
    settings_.declare(schema);
    declare_checkpoint_every(schema, checkpoint_seconds);
  }

  bool may_change(const std::string& path) const override {
    return path == "games" || path == "precision" || path == "margin" || path == "skill.games" ||
           path.ends_with(".timeout");
  }

  bool shapes_findings(const std::string& path) const override { return path == "margin"; }

  void derive_defaults(const GivenKeys& given, int /*threads*/) override {
    settings_.derive_defaults(given);
  }

  Plan plan(int threads) const override {
    RowGames games(settings_);
    const std::vector<BalanceRow> rows = games.arrange_rows({});
    std::vector<std::string> players;
    double seconds = 0;
    for (const BalanceRow& row : std::span(rows).first(settings_.players.size())) {
      players.push_back(fmt::format("{} games for {}", most_games(row), row.description));
      const double for_skill =
          settings_.skill.doublings > 0 ? 1.5 * static_cast<double>(settings_.skill.games) : 0;
      seconds += (static_cast<double>(most_games(row)) + for_skill) *
                 settings_.game_seconds(row.sides[Colour::kWhite]);
    }
    Plan plan{fmt::format("{}{}{}, under each of:", settings_.precision > 0 ? "At most " : "",
                          join(players, ", "), settings_.adapts() ? ", after adapting" : ""),
              seconds / threads * static_cast<double>(settings_.variants.size())};
    for (const NamedRules& variant : settings_.variants) plan.work += "\n  " + variant.name;
    games.plan_preparations(plan, threads);
    return plan;
  }

  std::vector<PlayerSettings> players() const override { return settings_.every_model(); }

  void prepare(const Path& folder) override {
    rows_ = games_.arrange_rows(folder);
    for (BalanceRow& row : rows_) arrange_skill_steps(row);
  }

  void restore(const Json& saved) override {
    games_.restore(saved);
    check_same_rules(saved.at("rules"));
    for (size_t i = 0; i < rows_.size(); ++i) {
      const Json& row = saved.at("rows").at(i);
      row.at("tally").get_to(rows_[i].tally);
      for (size_t step = 0; step < rows_[i].skill.size(); ++step)
        row.at("skill").at(step).get_to(rows_[i].skill[step].tally);
    }
  }

  Json state(Run& run) override {
    Json rows = Json::array();
    Json rules = Json::array();
    for (const BalanceRow& row : rows_) {
      rules.push_back(rules_text(settings_.variants[row.variant].rules));
      rows.push_back({{"tally", row.tally}, {"skill", Json::array()}});
      for (const SkillStep& step : row.skill) rows.back()["skill"].push_back(step.tally);
    }
    Json saved = games_.state(run);
    saved["rows"] = rows;
    saved["rules"] = rules;
    return saved;
  }

  void check(Run& run) override {
    games_.check_players(run, rows_.front().tally.all.games() > 0);
    for (const BalanceRow& row : rows_) {
      if (has_more(row)) games_.check_adaptation(run, row);
    }
  }

  std::optional<SpentLimit> spent_limit() const override {
    if (has_more()) return std::nullopt;
    if (std::ranges::all_of(rows_, [&](const BalanceRow& row) { return is_precise(row); }))
      return SpentLimit{"precision", real_text(settings_.precision)};
    return limit_if(true, "games", most_games(rows_.back()));
  }

  void work(Run& run) override {
    note_provenance(run);
    run.save();
    run.show_progress(share_done(), [] { return "starting"; });
    for (size_t i = 0; i < rows_.size() && !run.stop; ++i) {
      RowGames::prepare(run, rows_[i]);
      if (!run.stop) play_row(run, i);
    }
  }

  std::shared_ptr<Findings> findings(const Run& /*run*/) const override {
    auto found = std::make_shared<BalanceFindings>(balance_findings(settings_, rows_));
    found->timing = games_.timing();
    games_.add_paths(*found);
    for (const std::string name : {"balance", "first_turns", "gipfs_entered", "skill_trace"})
      found->paths[name] = name + ".csv";
    if (!settings_.panels.empty()) found->paths["panel"] = "panel.csv";
    if (found->has_potentials()) found->paths["potentials"] = "potentials.csv";
    return found;
  }

 private:
  // Games under different rules must never share a tally. `played` has each row's rules.
  void check_same_rules(const Json& played) const {
    for (size_t i = 0; i < std::min(played.size(), rows_.size()); ++i) {
      const auto text = played[i].get<std::string>();
      const auto& [name, rules] = settings_.variants[rows_[i].variant];
      if (parse_rules(text) == rules) continue;
      throw Error(
          "the variant {} was played as {}, but its settings mean {}; start a new run with --out",
          in_quotes(name), in_quotes(text), in_quotes(rules_text(rules)));
    }
  }

  void arrange_skill_steps(BalanceRow& row) const {
    for (PlayerSettings stronger = row.sides[Colour::kWhite];
         std::ssize(row.skill) < settings_.skill.doublings;) {
      const auto weaker = weaker_player(stronger);
      if (!weaker) break;
      row.skill.push_back({{stronger, *weaker}, {}});
      stronger = *weaker;
    }
  }

  bool has_more(const BalanceRow& row) const {
    return (row.tally.all.games() < most_games(row) && !is_precise(row)) ||
           std::ranges::any_of(row.skill, [&](const SkillStep& step) {
             return step.tally.games() < settings_.skill.games;
           });
  }
  bool has_more() const {
    return std::ranges::any_of(rows_, [&](const BalanceRow& row) { return has_more(row); });
  }

  void note_provenance(Run& run) const {
    int64_t games = 0;
    for (const BalanceRow& row : rows_) {
      games += row.tally.all.games();
      for (const SkillStep& step : row.skill) games += step.tally.games();
    }
    if (has_more()) note_provenance_after(run, players(), games);
  }

  int64_t most_games(const BalanceRow& row) const { return settings_.most_games(row.models()); }

  // A row is also as precise as it can be once more games would narrow it little.
  bool is_precise(const BalanceRow& row) const {
    const BalanceTally& tally = row.tally;
    const int64_t between_looks =
        row.models() > 1 ? kGamesInARow * static_cast<int64_t>(row.models()) : kGamesBetweenLooks;
    if (settings_.precision == 0 || tally.all.games() == 0 ||
        tally.all.games() % between_looks != 0)
      return false;
    const Estimate rate = wilson_interval(tally.white_wins());
    return rate.high - rate.low <= 2 * settings_.precision || !tally.needs_more_of().empty();
  }

  void play_row(Run& run, size_t number) {
    BalanceRow& row = rows_[number];
    const uint64_t seed = derive_seed(settings_.seed, number);
    const int64_t games_before = row.tally.all.games();
    if (!is_precise(row)) {
      games_.play(run, row, seed, most_games(row), [&] {
        after_game(run, row);
        return !is_precise(row);
      });
      if (row.tally.all.games() > games_before) log_row(run, number);
    }
    for (size_t i = 0; i < row.skill.size() && !run.stop; ++i)
      play_skill_step(run, row, row.skill[i], derive_seed(~seed, i) >> 1);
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
    const Lineup stronger(run, step.players[0], row.models_of(Colour::kWhite));
    const Lineup weaker(run, step.players[1], row.models_of(Colour::kWhite));
    const auto seat = [&](uint64_t pair) {
      return Seating{{&stronger.at({pair}), &weaker.at({pair})}, pair};
    };
    run_pairs(run, pairs, stronger.all(),
              {static_cast<uint64_t>(step.tally.games() / 2),
               static_cast<uint64_t>(settings_.skill.games / 2), finish, seat});
  }

  void after_game(Run& run, const BalanceRow& row) {
    run.save_if_due();
    if (!run.console.wants_progress()) return;  // The share takes a pass over every row.
    run.show_progress(share_done(), [&] {
      return fmt::format("{}, {}: {} games", settings_.variants[row.variant].name, row.description,
                         row.tally.all.games());
    });
  }

  // Each row is weighted by its players' simulations.
  double share_done() const {
    double done = 0;
    double all = 0;
    for (const BalanceRow& row : rows_) {
      const auto weight = static_cast<double>(1 + row.sides[Colour::kWhite].simulations);
      all += weight;
      done += weight * (is_precise(row) ? 1
                                        : std::min(1.0, static_cast<double>(row.tally.all.games()) /
                                                            static_cast<double>(most_games(row))));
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
                     {"white_win_rate", wilson_interval(tally.white_wins())}});
  }

  BalanceSettings settings_;
  RowGames games_{settings_};
  std::vector<BalanceRow> rows_;  // by variant, then by player
};

}  // namespace

Kind balance_kind() {
  return make_kind<Balance, BalanceFindings>("balance",
                                             "Is this rule set fair, and is it a good game?");
}

}  // namespace gipfel
