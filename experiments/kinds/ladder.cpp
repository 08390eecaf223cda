#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "experiments/experiment.h"
#include "experiments/play/contenders.h"
#include "experiments/play/game_log.h"
#include "experiments/play/outside_engines.h"
#include "experiments/play/time_estimates.h"
#include "experiments/run/csv.h"
#include "stats/ratings.h"

namespace gipfel {
namespace {

constexpr size_t kMaxPlayers = 300;
constexpr int kAnchorDepth = 3;

enum class Schedule : uint8_t { kRoundRobin, kGauntlet };

struct Effort {
  int64_t games = 0;
  double seconds = 0;
  double turns = 0;

  double seconds_per_turn() const { return seconds / std::max(turns, 1.0); }
};

struct CheckpointSettings {
  std::string run;
  int simulations = 100;
  size_t most = 10;

  void declare(Schema& schema) {
    schema.text("run", run,
                "A training run's folder. The text alone can stand for this whole map.");
    schema.number("simulations", simulations, {1, 1e9}, "Each one's simulations a turn.");
    schema.number("most", most, {1, kMaxPlayers},
                  "If the run has more, this many are taken, evenly spread.");
    schema.shorthand("run");
    schema.check([this] { players(); });
  }

  std::vector<PlayerSettings> players() const {
    if (run.empty()) return {};
    const auto files = files_in(Path(run) / "snapshots", ".safetensors");
    if (files.empty())
      throw Error("{}: there are no snapshots; training keeps one at each of its matches", run);
    std::vector<PlayerSettings> chosen(std::min(most, files.size()));
    for (size_t i = 0; i < chosen.size(); ++i) {
      chosen[i].model = files[(i + 1) * files.size() / chosen.size() - 1].string();
      chosen[i].simulations = simulations;
      Schema(chosen[i]).read({});
    }
    return chosen;
  }
};

class Ladder : public Experiment {
 public:
  void declare(Schema& schema) override {
    pairs_.declare(schema);
    schema.sections("players", listed_,
                    "The first `classic` among them is rated 0; if there is none, `classic` depth "
                    "3 joins. With "
                    "no players and no checkpoints, they are `classic` depths 1 to 3.");
    schema.section("checkpoints", checkpoints_,
                   "A training run whose saved models join the players.");
    schema.choice("schedule", schedule_, {"round_robin", "gauntlet"},
                  "Everyone meets everyone, or the first player meets each of the others.");
    declare_paired_games(schema, "games", games_, "Games for each two players who meet.");
    declare_checkpoint_every(schema, checkpoint_seconds);
    schema.check([this] { arrange(); });
  }

  bool may_change(const std::string& path) const override {
    // A model may move, since its checksum is held to the saved one.
    return path == "games" || path == "max_faults" || path.ends_with(".timeout") ||
           path.ends_with(".model");
  }

  Plan plan() const override {
    std::vector<double> shares;
    shares.reserve(players_.size());
    for (const PlayerSettings& player : players_) shares.push_back(estimated_game_seconds(player));
    double round = 0;
    for (const Pairing& pairing : pairings_)
      round += shares[pairing.first] + shares[pairing.second];
    return {fmt::format("{} games among {} players: {}.", 2 * total_pairs(), names_.size(),
                        join(names_, ", ")),
            round * static_cast<double>(games_) / playing_threads()};
  }

  Findings perform(Run& run) override {
    const uint32_t checksum = models_checksum(players_);
    warn_of_unlearned_rules(run, players_, pairs_.rules);
    GameLog log(run, pairs_.max_faults);
    run.resume([&](const Json& state) {
      check_models_unchanged(state.at("models"), checksum);
      state.at("played").get_to(played_);
      for (size_t i = 0; i < tallies_.size(); ++i) state.at("tallies").at(i).get_to(tallies_[i]);
      log.restore(state.at("faults"));
    });
    check_outside_engines(run, players_, pairs_.rules, sum_of(&Tally::games) > 0);
    const auto save = [&] {
      run.save({{"models", checksum},
                {"played", played_},
                {"tallies", tallies_},
                {"faults", log.faults()}});
    };
    std::vector<Contender> contenders;
    contenders.reserve(players_.size());
    for (const PlayerSettings& player : players_)
      contenders.push_back(make_contender(player, run.stop));

    // Each round gives every pairing the same opening.
    const auto seat = [&](uint64_t index) {
      const Pairing& pairing = pairings_[index % pairings_.size()];
      return Seating{{&contenders[pairing.first], &contenders[pairing.second]},
                     index / pairings_.size()};
    };
    const Pace pace(share_done());
    const auto finish = [&](const PlayedPair& pair) {
      const size_t met = played_++ % pairings_.size();
      tallies_[met].add(pair);
      log.add(pair, {names_[pairings_[met].first], names_[pairings_[met].second]});
      if (met + 1 == pairings_.size()) log_round(run);
      run.console.progress(share_done(), pace.seconds_left(share_done()),
                           fmt::format("{} games", 2 * played_));
      if (run.is_save_due()) {
        save();
        if (run.is_publishing_due()) run.publish(write_findings(run, log));
      }
      return !log.has_too_many_faults();
    };
    if (played_ < total_pairs())
      run.note_provenance(provenance_of(players_), fmt::format("after game {}", 2 * played_));
    run_pairs(pairs_,
              {played_, total_pairs() - std::min(played_, total_pairs()),
               games_in_flight_for(contenders), seat, finish, [&] { return run.stop.load(); }});
    save();
    warn_of_repeats_and_overruns(run);
    Findings found = write_findings(run, log);
    if (log.has_too_many_faults()) run.publish(found);
    log.fail_if_too_many_faults();
    return found;
  }

 private:
  void arrange() {
    players_ = listed_;
    for (const PlayerSettings& player : checkpoints_.players()) players_.push_back(player);
    if (players_.empty())
      players_ = {PlayerSettings::classic(1), PlayerSettings::classic(2),
                  PlayerSettings::classic(3)};
    anchor_ =
        std::ranges::find(players_, PlayerType::kClassic, &PlayerSettings::type) - players_.begin();
    if (anchor_ == players_.size()) players_.push_back(PlayerSettings::classic(kAnchorDepth));
    if (players_.size() < 2 || players_.size() > kMaxPlayers)
      throw Error("a ladder needs 2 to {} players", kMaxPlayers);
    names_ = distinct_labels(players_);
    for (size_t first = 0; first < (schedule_ == Schedule::kGauntlet ? 1 : players_.size());
         ++first) {
      for (size_t second = first + 1; second < players_.size(); ++second)
        pairings_.push_back({first, second, {}});
    }
    tallies_.resize(pairings_.size());
  }

  uint64_t total_pairs() const { return games_ / 2 * pairings_.size(); }
  double share_done() const {
    return static_cast<double>(played_) / static_cast<double>(total_pairs());
  }

  int64_t sum_of(int64_t (Tally::*count)() const) const {
    int64_t sum = 0;
    for (const Tally& tally : tallies_) sum += (tally.*count)();
    return sum;
  }

  std::vector<Effort> efforts() const {
    std::vector<Effort> all(players_.size());
    for (size_t i = 0; i < pairings_.size(); ++i) {
      for (size_t side = 0; side < 2; ++side) {
        Effort& effort = all[side == 0 ? pairings_[i].first : pairings_[i].second];
        effort.games += tallies_[i].games();
        effort.seconds += tallies_[i].seconds[side];
        effort.turns += static_cast<double>(tallies_[i].turns[side]);
      }
    }
    return all;
  }

  void warn_of_repeats_and_overruns(Run& run) const {
    warn_of_repeats(run, sum_of(&Tally::games), sum_of(&Tally::counted_games));
    const auto spent = efforts();
    for (size_t i = 0; i < players_.size(); ++i)
      warn_of_overrun(run, players_[i], spent[i].seconds_per_turn());
  }

  std::vector<Estimate> ratings() const {
    std::vector<Pairing> results = pairings_;
    for (size_t i = 0; i < results.size(); ++i) results[i].result = tallies_[i].pairs;
    return fit_ratings(players_.size(), results, anchor_);
  }

  void log_round(Run& run) const {
    if (!is_logged(played_ / pairings_.size(), 50)) return;
    const auto rated = ratings();
    Json elo;
    for (size_t i = 0; i < rated.size(); ++i) elo[names_[i]] = rated[i].value;
    run.folder.log_metrics("ladder", static_cast<int64_t>(2 * played_),
                           {{"games", 2 * played_}, {"seconds", run.seconds()}, {"elo", elo}});
  }

  static std::string ratings_csv(const Json& rows) {
    std::string text = "player,elo,low,high,games\n";
    for (const Json& row : rows) {
      const auto elo = [&](const char* part) {
        return fmt::format("{:.1f}", row["elo"][part].get<double>());
      };
      text += csv_row({csv_text(row["player"].get<std::string>()), elo("value"), elo("low"),
                       elo("high"), row["games"].dump()});
    }
    return text;
  }

  // Also writes ratings.csv.
  Findings write_findings(const Run& run, const GameLog& log) const {
    const auto spent = efforts();
    Json pairings = Json::array();
    for (size_t i = 0; i < pairings_.size(); ++i) {
      const std::array sides{pairings_[i].first, pairings_[i].second};
      pairings.push_back({{"players", Json::array({names_[sides[0]], names_[sides[1]]})}});
      pairings.back().update(tallies_[i].result());
    }
    const auto rated = ratings();
    std::vector<size_t> order(rated.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::sort(order, {}, [&](size_t i) { return std::pair(-rated[i].value, i); });

    Findings found;
    const Estimate& best = rated[order[0]];
    found.answer = fmt::format(
        "{} leads with {:+.0f} Elo ({:+.0f} to {:+.0f}) after {}, with {} at 0.", names_[order[0]],
        best.value, best.low, best.high,
        games_text(sum_of(&Tally::games), sum_of(&Tally::counted_games)), names_[anchor_]);
    found.result = {
        {"anchor", names_[anchor_]}, {"ratings", Json::array()}, {"pairings", std::move(pairings)}};
    found.timing["seconds"] = run.seconds();
    for (const size_t i : order) {
      found.result["ratings"].push_back(
          {{"player", names_[i]}, {"elo", rated[i]}, {"games", spent[i].games}});
      found.timing["seconds_per_turn"][names_[i]] = spent[i].seconds_per_turn();
      if (overruns(players_[i], spent[i].seconds_per_turn()))
        found.answer += fmt::format(" {} took longer than its time a turn.", names_[i]);
      found.advice += fmt::format("{:+6.0f} ({:+5.0f} to {:+5.0f})  {}\n", rated[i].value,
                                  rated[i].low, rated[i].high, printable(names_[i]));
    }
    found.advice.pop_back();
    found.paths["ratings"] = "ratings.csv";
    log.report_in(found);
    write_atomically(run.folder / "ratings.csv", ratings_csv(found.result["ratings"]));
    return found;
  }

  PairSettings pairs_;
  std::vector<PlayerSettings> listed_;
  CheckpointSettings checkpoints_;
  Schedule schedule_ = Schedule::kRoundRobin;
  uint64_t games_ = 40;

  std::vector<PlayerSettings> players_;
  std::vector<std::string> names_;
  size_t anchor_ = 0;
  std::vector<Pairing> pairings_;
  std::vector<Tally> tallies_;
  uint64_t played_ = 0;
};

}  // namespace

Kind ladder_kind() { return {"ladder", "How do several players rank?", make_experiment<Ladder>}; }

}  // namespace gipfel
