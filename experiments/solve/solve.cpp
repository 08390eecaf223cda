#include "experiments/solve/solve.h"

#include <fmt/format.h>

#include <algorithm>

#include "arena/contenders.h"
#include "experiments/balance/row_games.h"
#include "experiments/solve/solve_findings.h"

namespace gipfel {
namespace {

// A search usually takes this share of a full grid's games. The plan and progress line assume it.
constexpr double kUsualSearchShare = 0.15;
// This exceeds any change's steps, so that a change of fewer settings always counts as smaller.
constexpr int kSizeOfSetting = 1000;

// The confirmation may take this many times its games, to make up for those that do not count.
constexpr int kMostGamesPerTrial = 3;

// Each stage has a seed of its own, so that the fresh games repeat none of the search's.
enum class Stage : uint8_t { kSearch, kConfirmation, kGap };

class Solve : public Experiment {
 public:
  void declare(Schema& schema) override {
    settings_.declare(schema);
    declare_checkpoint_every(schema, checkpoint_seconds);
  }

  bool may_change(const std::string& path) const override {
    return path == "final_games" || path.ends_with(".timeout");
  }

  void derive_defaults(const GivenKeys& given, int /*threads*/) override {
    settings_.derive_defaults(given);
    settings_.split_panel();
  }

  Plan plan(int threads) const override {
    const auto variants = static_cast<double>(settings_.variants.size());
    std::vector<std::string> players;
    double seconds = 0;
    for (const PlayerSettings& player : settings_.players) {
      players.push_back(settings_.description_of(player));
      seconds += (usual_search_games() + fresh_games()) * settings_.game_seconds(player);
    }
    Plan plan{
        fmt::format("For each of {}: at most {} games a variant, then {} for the winner, of:",
                    join(players, ", "), settings_.most_games(), settings_.confirming_games()),
        seconds / threads};
    for (const NamedRules& variant : settings_.variants) plan.work += "\n  " + variant.name;
    RowGames games(settings_);
    games.arrange_rows({}, kSearchPanel);
    // The fresh models are readied only for the winner.
    double share = 1;
    if (const auto& panels = settings_.panels; !panels.empty()) {
      share += static_cast<double>(panels[kFreshPanel].members.size()) /
               static_cast<double>(panels[kSearchPanel].members.size()) / variants;
    }
    games.plan_preparations(plan, threads, share);
    return plan;
  }

  std::vector<PlayerSettings> players() const override { return settings_.every_model(); }

  void prepare(const Path& folder) override {
    searches_.resize(settings_.players.size());
    for (size_t i = 0; BalanceRow& row : games_.arrange_rows(folder, kSearchPanel))
      searches_[i++ % searches_.size()].candidates.push_back(std::move(row));
    for (size_t i = 0; BalanceRow& row : games_.arrange_rows(folder, kFreshPanel))
      searches_[i++ % searches_.size()].fresh.push_back(std::move(row));
    for (const NamedRules& variant : settings_.variants) {
      const RulesChange change = change_between(settings_.rules, variant.rules);
      sizes_.push_back(kSizeOfSetting * change.settings + change.steps);
    }
  }

  void restore(const Json& saved) override {
    games_.restore(saved);
    for (size_t i = 0; Solving& search : searches_) {
      const Json& stored = saved.at("searches").at(i++);
      for (BalanceRow& row : search.candidates)
        stored.at("candidates").at(row.variant).get_to(row.tally);
      search.batch = {stored.at("candidate"), stored.at("games")};
      if (search.batch.candidate >= sizes_.size()) throw Error("it names an unknown variant");
      if (!stored.contains("winner")) continue;
      name_winner(search);
      stored.at("winner").get_to(search.winner.tally);
      stored.at("unchanged").get_to(search.unchanged.tally);
    }
  }

  Json state(Run& run) override {
    Json saved = games_.state(run);
    for (const Solving& search : searches_) {
      Json stored{{"candidate", search.batch.candidate}, {"games", search.batch.games}};
      for (const BalanceRow& row : search.candidates) stored["candidates"].push_back(row.tally);
      if (search.has_winner) {
        stored["winner"] = search.winner.tally;
        stored["unchanged"] = search.unchanged.tally;
      }
      saved["searches"].push_back(std::move(stored));
    }
    return saved;
  }

  void check(Run& run) override {
    games_.check_players(run, games_played() > 0);
    for (const Solving& search : searches_) {
      if (!has_more()) break;
      for (const BalanceRow& row : search.candidates) {
        if (!search.has_winner) games_.check_adaptation(run, row);
      }
      games_.check_adaptation(run, search.winner);
      games_.check_adaptation(run, search.unchanged);
    }
  }

  std::optional<SpentLimit> spent_limit() const override {
    return limit_if(!has_more(), "final_games", settings_.confirming_games());
  }

  void work(Run& run) override {
    if (has_more()) note_provenance_after(run, players(), games_played());
    run.save();
    run.show_progress(share_done(), [] { return "starting"; });
    for (size_t i = 0; i < searches_.size() && !run.stop; ++i) {
      Solving& search = searches_[i];
      find_winner(run, i);
      play(run, i, Stage::kConfirmation, search.winner,
           kMostGamesPerTrial * settings_.confirming_games());
      play(run, i, Stage::kGap, search.unchanged, settings_.gap_games());
    }
  }

  std::shared_ptr<Findings> findings(const Run& /*run*/) const override {
    auto found = std::make_shared<SolveFindings>(solve_findings(settings_, searches_));
    found->timing = games_.timing();
    games_.add_paths(*found);
    for (const std::string name : {"winners", "candidates"}) found->paths[name] = name + ".csv";
    return found;
  }

 private:
  int64_t games_played() const {
    int64_t games = 0;
    for (const Solving& search : searches_) games += search.search_games() + fresh_games_of(search);
    return games;
  }

  bool has_more() const {
    return std::ranges::any_of(searches_, [&](const Solving& search) {
      return !is_confirmed(search.winner.tally) ||
             search.unchanged.tally.all.games() < settings_.gap_games();
    });
  }

  // A batch is always played out before the next is chosen, so a stop changes nothing.
  void find_winner(Run& run, size_t player) {
    Solving& search = searches_[player];
    while (!search.has_winner) {
      BalanceRow& row = search.candidates[search.batch.candidate];
      play(run, player, Stage::kSearch, row, search.batch.games);
      if (run.stop) return;

      std::vector<Candidate> candidates;
      candidates.reserve(sizes_.size());
      for (const BalanceRow& each : search.candidates) {
        // A candidate without competent players counts as played out, and far from even.
        const auto competence = each.competence();
        const bool is_out =
            competence && !competence->shortfall.empty() && each.tally.all.games() > 0;
        candidates.push_back({is_out ? settings_.most_games() : each.tally.all.games(),
                              is_out ? Proportion{1, static_cast<double>(settings_.most_games())}
                                     : each.tally.pooled_wins(each.tally.all),
                              sizes_[each.variant]});
      }
      const auto [next, games] =
          allocate_games(candidates, settings_.goal, settings_.margin, settings_.most_games());
      search.batch = {next, candidates[next].games + games};
      if (games == 0) name_winner(search);
    }
  }

  void name_winner(Solving& search) const {
    search.has_winner = true;
    search.winner = search.fresh[search.batch.candidate];
    if (settings_.gap_games() > 0) search.unchanged = search.fresh[settings_.unchanged()];
  }

  // This rule ignores who won, so the interval stays valid as for a fixed number of games.
  bool is_confirmed(const BalanceTally& tally) const {
    const int64_t wanted = settings_.confirming_games();
    if (tally.all.games() < wanted) return false;
    return settings_.final_games > 0 || tally.all.games() >= kMostGamesPerTrial * wanted ||
           tally.pooled_wins(tally.all).trials >= static_cast<double>(wanted);
  }

  void play(Run& run, size_t player, Stage stage, BalanceRow& row, int64_t games) {
    const auto wants_more = [&] {
      return stage != Stage::kConfirmation || !is_confirmed(row.tally);
    };
    if (run.stop || row.tally.all.games() >= games || !wants_more()) return;
    RowGames::prepare(run, row);
    if (run.stop) return;
    const uint64_t seed =
        derive_seed(derive_seed(derive_seed(settings_.seed, player), static_cast<uint64_t>(stage)),
                    row.variant);
    const std::string& name = settings_.variants[row.variant].name;
    const char* const doing =
        std::array{"searching", "confirming", "measuring"}[static_cast<size_t>(stage)];
    games_.play(run, row, seed, games, [&] {
      run.save_if_due();
      if (!run.console.wants_progress())
        return wants_more();  // The share takes a pass over every row.
      run.show_progress(share_done(), [&] {
        return fmt::format("{} {}, {}: {} games", doing, name, row.description,
                           row.tally.all.games());
      });
      return wants_more();
    });
    const Solving& search = searches_[player];
    run.log_metrics("solve", search.search_games() + fresh_games_of(search),
                    {{"stage", doing},
                     {"variant", name},
                     {"player", row.player},
                     {"games", row.tally.all.games()},
                     {"seconds", run.seconds()},
                     {"white_win_rate", wilson_interval(row.tally.white_wins())}});
  }

  double usual_search_games() const {
    return kUsualSearchShare * static_cast<double>(settings_.most_games()) *
           static_cast<double>(settings_.variants.size());
  }
  double fresh_games() const {
    return static_cast<double>(settings_.confirming_games() + settings_.gap_games());
  }
  static int64_t fresh_games_of(const Solving& search) {
    return search.winner.tally.all.games() + search.unchanged.tally.all.games();
  }

  double share_done() const {
    const double usual = usual_search_games();
    double done = 0;
    for (const Solving& search : searches_) {
      done += search.has_winner
                  ? usual + std::min(fresh_games(), static_cast<double>(fresh_games_of(search)))
                  : std::min(usual, static_cast<double>(search.search_games()));
    }
    return done / (usual + fresh_games()) / static_cast<double>(searches_.size());
  }

  SolveSettings settings_;
  RowGames games_{settings_};
  std::vector<int> sizes_;  // of each variant's change
  std::vector<Solving> searches_;
};

}  // namespace

Kind solve_kind() {
  return make_kind<Solve, SolveFindings>(
      "solve", "Which change makes these rules fair, or levels these players?");
}

}  // namespace gipfel
