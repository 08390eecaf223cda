#include "training/rater.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "arena/contenders.h"
#include "arena/pairs.h"
#include "base/stopwatch.h"
#include "models/any_model.h"

namespace gipfel {
namespace {

constexpr int kOpponent = RatingMatch::kOpponent;
constexpr double kFewestRatingGames = 6;
// A GPU takes about as long over a few games as over many.
constexpr double kFewestQueuedGames = 256;

}  // namespace

void Rater::check(const TrainSettings& settings, RunContext& run, const RatingHistory& history) {
  const auto& opponent = settings.matches.opponent;
  if (!history.has_met_opponent()) {
    run.inputs.clear();
  } else if (models_checksum(opponent) != history.opponent_checksum) {
    throw Error(
        "matches.opponent: its model file has changed since this run began; name another "
        "opponent, or none with --set matches.opponent={}");
  }
  check_players(run, opponent, settings.rules, history.has_met_opponent());
}

void Rater::begin(const Snapshot& now, const Model& model) {
  const auto& opponent = settings_.matches.opponent;
  history_.opponent = opponent.empty() ? "" : opponent.front().description();
  history_.opponent_checksum = models_checksum(opponent);
  if (!opponent.empty())
    loaded_[kOpponent] = make_contender(opponent.front(), run_.stop, run_.cluster);
  if (history_.snapshots.empty()) add_snapshot(now, model);
}

void Rater::add_snapshot(const Snapshot& now, const Model& model) {
  history_.snapshots.push_back(now);
  const Path path = path_of(static_cast<int>(history_.snapshots.size()) - 1);
  save_model(path, model, smallest_storage(model.shape));
  history_.snapshots.back().checksum = network_checksum(path);
}

Model Rater::load_snapshot(int snapshot) const {
  const Path path = path_of(snapshot);
  const auto& checksum = history_.snapshots[snapshot].checksum;
  if (checksum && *checksum != network_checksum(path))
    throw Error("{}: it has changed since this run wrote it", path.string());
  return load_model(path);
}

void Rater::rate(const Snapshot& now, const Model& model, const RatingPlan& plan) {
  if (now.steps == history_.snapshots.front().steps) return;
  const Stopwatch clock;
  const RatingHistory before = history_;
  if (now.steps != history_.snapshots.back().steps) add_snapshot(now, model);
  history_.simulations = settings_.matches.rating_simulations;
  const int latest = static_cast<int>(history_.snapshots.size()) - 1;
  loaded_[latest] = contender_for(model);

  // There are two passes, since the first shows the pace of the games and which rival is a fair
  // match. Each plays a rival that links the model to its start, a recent one, and the opponent.
  const int rivals = loaded_.contains(kOpponent) ? 3 : 2;
  const int legs = 2 * rivals;
  const double fewest =
      loaded_[latest].evaluator->is_queued() ? kFewestQueuedGames : kFewestRatingGames;
  std::set<int> used{kOpponent, latest};
  int64_t games_left = plan.most_games;
  for (int leg = 0; leg < legs && games_left > 0 && !run_.stop; ++leg) {
    const auto rival = leg % rivals == 2 ? kOpponent : load_rival(leg % rivals == 1);
    if (!rival) continue;
    const double affordable =
        (plan.seconds - clock.seconds()) / history_.seconds_per_game(*rival == kOpponent);
    const double games = std::min(static_cast<double>(games_left) / (legs - leg),
                                  std::max(fewest, affordable / (legs - leg)));
    const int64_t even = 2 * std::llround(std::ceil(games / 2));
    play(*rival, even, plan.workers);
    games_left -= even;
    used.insert(*rival);
  }
  std::erase_if(loaded_, [&](const auto& entry) { return !used.contains(entry.first); });
  if (run_.stop) {
    history_ = before;
  } else {
    log(plan.is_final);
  }
}

Path Rater::path_of(int snapshot) const {
  if (snapshot == 0) return run_.folder / kStartFile;
  return run_.folder /
         fmt::format("snapshots/step-{:09}.safetensors", history_.snapshots[snapshot].steps);
}

Contender Rater::contender_for(const Model& model) const {
  PlayerSettings player;
  player.simulations = settings_.matches.rating_simulations;
  return make_search_contender(player, settings_.shared_evaluator(model, run_.cluster));
}

// Training can do without any snapshot, so one that is gone, damaged or changed does not end it.
std::optional<int> Rater::load_rival(bool is_recent) {
  while (const auto rival = is_recent ? history_.recent_rival(lost_) : history_.next_rival(lost_)) {
    if (loaded_.contains(*rival)) return rival;
    try {
      loaded_[*rival] = contender_for(load_snapshot(*rival));
    } catch (const Error& error) {
      run_.warn(fmt::format("{}. It plays no more rating games", error.what()));
      lost_.insert(*rival);
    }
  }
  return std::nullopt;
}

void Rater::play(int rival, int64_t games, const Workers& workers) {
  const int latest = static_cast<int>(history_.snapshots.size()) - 1;
  const std::array sides{loaded_.at(latest), loaded_.at(rival)};
  PairSettings pairs;
  // Each match has openings of its own, so that its games are independent of the others'.
  pairs.seed =
      static_cast<int64_t>(derive_seed(derive_seed(settings_.seed, history_.snapshots.back().steps),
                                       history_.matches.size()) >>
                           1);
  pairs.rules = settings_.rules;
  Tally tally;
  const auto finish = [&](const PlayedPair& pair) {
    tally.add(pair);
    if (pair.has_fault())
      run_.warn(fmt::format("{} failed in rating games, which are left out", history_.opponent));
    return !pair.has_fault();
  };
  const Stopwatch clock;
  run_pairs(run_, pairs, sides,
            {.end = static_cast<uint64_t>(games / 2), .finish = finish, .workers = workers});
  if (rival == kOpponent)
    warn_of_overrun(run_, settings_.matches.opponent.front(), tally.seconds_per_turn(1));
  if (tally.games() > 0) history_.matches.push_back({latest, rival, tally.pairs, clock.seconds()});
}

void Rater::log(bool is_final) {
  const Snapshot& latest = history_.snapshots.back();
  const Estimate elo = history_.ratings().back();
  Json metrics{{"games", latest.games},
               {"steps", latest.steps},
               {"cpu_seconds", latest.cpu_seconds},
               {"anchor", history_.anchor_name()},
               {"elo", elo},
               {"gain", history_.gains().back()}};
  if (const auto recent = history_.recent_gain()) metrics["recent_gain"] = recent->elo;
  run_.log_metrics("rating", latest.games, metrics);
  run_.log_by_cpu_seconds("rating", latest.cpu_seconds, {{"elo", elo}});
  run_.say(fmt::format("After {} games, it {}.", latest.games, history_.verdict_text(is_final)));
}

}  // namespace gipfel
