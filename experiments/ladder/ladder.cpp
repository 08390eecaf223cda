#include "experiments/ladder/ladder.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "arena/contenders.h"
#include "arena/time_estimates.h"
#include "harness/run.h"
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
    schema.number("simulations", simulations, {1, 1e9}, "Each snapshot's simulations a turn.");
    schema.number("most", most, {1, kMaxPlayers},
                  "If the run has more snapshots, this many are taken, evenly spread.");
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
  Ladder(PairSettings pairs, uint64_t games, std::vector<PlayerSettings> players)
      : pairs_(std::move(pairs)), listed_(std::move(players)), games_(games) {}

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

  bool shapes_findings(const std::string& path) const override { return path.ends_with(".model"); }

  // A sweep's folder may have moved, so its models are wherever the sweep now says.
  void prepare_to_resume(Value& /*given*/, Value& stored) override {
    for (Value& player : stored.entry("players").items) {
      const Value* const name = player.find("name");
      if (name == nullptr || name->text.empty()) continue;
      const auto preset = std::ranges::find(listed_, name->text, &PlayerSettings::name);
      if (preset != listed_.end()) player.set("model", Value::scalar(preset->model));
    }
  }

  void derive_defaults(const GivenKeys& given, int /*threads*/) override {
    pairs_.derive_defaults(given);
  }

  Plan plan(int threads) const override {
    std::vector<double> shares;
    shares.reserve(players_.size());
    for (const PlayerSettings& player : players_) shares.push_back(estimated_game_seconds(player));
    double round = 0;
    for (const Pairing& pairing : pairings_)
      round += shares[pairing.first] + shares[pairing.second];
    return {fmt::format("{} games among {} players: {}.", 2 * total_pairs(), names_.size(),
                        join(distinct_descriptions(players_), ", ")),
            round * static_cast<double>(games_) / threads};
  }

  std::vector<PlayerSettings> players() const override { return players_; }

  void restore(const Json& saved) override {
    pairs_.openings.check_unchanged(saved.at("openings"));
    saved.at("played").get_to(played_);
    for (size_t i = 0; i < tallies_.size(); ++i) saved.at("tallies").at(i).get_to(tallies_[i]);
    saved.at("faults").get_to(faults_);
  }
  Json state(Run& /*run*/) override {
    return {{"played", played_},
            {"tallies", tallies_},
            {"faults", faults_},
            {"openings", pairs_.openings.checksum()}};
  }

  void check(Run& run) override {
    check_players(run, players_, pairs_.rules, sum_of(&Tally::games) > 0);
  }

  std::optional<SpentLimit> spent_limit() const override {
    return limit_if(played_ >= total_pairs(), "games", games_);
  }

  void work(Run& run) override {
    pairs_.warn_of_few_openings(run, games_ / 2);
    GameLog log(run, pairs_.max_faults, faults_);
    const auto contenders = make_contenders(run, players_);
    // Each round gives every pairing the same opening.
    const auto seat = [&](uint64_t index) {
      const Pairing& pairing = pairings_[index % pairings_.size()];
      return Seating{{&contenders[pairing.first], &contenders[pairing.second]},
                     index / pairings_.size()};
    };
    const auto finish = [&](const PlayedPair& pair) {
      const size_t met = played_++ % pairings_.size();
      tallies_[met].add(pair);
      log.add(pair, {names_[pairings_[met].first], names_[pairings_[met].second]});
      if (met + 1 == pairings_.size()) log_round(run);
      run.show_progress(static_cast<double>(played_) / static_cast<double>(total_pairs()),
                        [&] { return fmt::format("{} games", 2 * played_); });
      run.save_if_due();
      return !log.has_too_many_faults();
    };
    if (played_ < total_pairs()) note_provenance_after(run, players_, 2 * played_);
    run_pairs(run, pairs_, contenders, {played_, total_pairs(), finish, seat});
    warn_of_repeats(run, sum_of(&Tally::games), sum_of(&Tally::counted_games));
    for (size_t i = 0; const Effort& effort : efforts())
      warn_of_overrun(run, players_[i++], effort.seconds_per_turn());
    log.fail_if_too_many_faults();
  }

  std::shared_ptr<Findings> findings(const Run& /*run*/) const override {
    const auto found = std::make_shared<LadderFindings>();
    found->describe(players_);
    found->result = {names_[anchor_], {}, {}, faults_};
    for (size_t i = 0; const Pairing& pairing : pairings_)
      found->result.pairings.push_back(
          {{names_[pairing.first], names_[pairing.second]}, tallies_[i++].result()});
    const auto spent = efforts();
    const auto rated = ratings();
    std::vector<size_t> order(rated.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::sort(order, {}, [&](size_t i) { return std::pair(-rated[i].value, i); });

    const auto name = [&](size_t i) { return found->description(names_[i]); };
    found->answer = fmt::format(
        "{} leads with {} after {}, with {} at 0.", name(order[0]), elo_text(rated[order[0]]),
        games_text(sum_of(&Tally::games), sum_of(&Tally::counted_games)), name(anchor_));
    for (const size_t i : order) {
      found->result.ratings.push_back({names_[i], rated[i], spent[i].games});
      found->timing.seconds_per_turn[names_[i]] = spent[i].seconds_per_turn();
      if (overruns(players_[i], spent[i].seconds_per_turn()))
        found->answer += fmt::format(" {} took longer than its time a turn.", name(i));
      found->advice += fmt::format("{:+6.0f} ({:+5.0f} to {:+5.0f})  {}\n", rated[i].value,
                                   rated[i].low, rated[i].high, printable(name(i)));
    }
    found->advice.pop_back();
    found->paths["ratings"] = "ratings.csv";
    mention_game_log(faults_, *found);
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
    run.log_metrics("ladder", static_cast<int64_t>(2 * played_),
                    {{"games", 2 * played_}, {"seconds", run.seconds()}, {"elo", elo}});
  }

  PairSettings pairs_;
  std::vector<PlayerSettings> listed_;
  CheckpointSettings checkpoints_;
  Schedule schedule_ = Schedule::kRoundRobin;
  uint64_t games_;

  std::vector<PlayerSettings> players_;
  std::vector<std::string> names_;
  size_t anchor_ = 0;
  std::vector<Pairing> pairings_;
  std::vector<Tally> tallies_;
  uint64_t played_ = 0;
  std::vector<EngineFault> faults_;
};

}  // namespace

Kind ladder_kind(const PairSettings& pairs, uint64_t games,
                 const std::vector<PlayerSettings>& players) {
  return make_kind<Ladder, LadderFindings>("ladder", "How do several players rank?", pairs, games,
                                           players);
}

}  // namespace gipfel
