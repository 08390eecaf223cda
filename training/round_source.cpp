#include "training/round_source.h"

#include <cmath>
#include <ranges>

#include "selfplay/work_sharing.h"

namespace gipfel {
namespace {

// A round costs the learner a file and a new network. This many games a thread outweigh that.
constexpr int64_t kGamesPerThread = 32;
constexpr int64_t kLeastGames = 64;
// But a short run on many threads must still renew its network this often.
constexpr int64_t kLeastRounds = 128;
// Three rounds are in memory at once, and each must fit a shard.
constexpr int64_t kMostGames = 16384;
// Rounds grow with the window: each costs a file and a new network, and changes the window less.
constexpr int64_t kRoundsInWindow = 24;

}  // namespace

bool RoundSource::reads_outside(const RoundCursor& cursor) const {
  return (cursor.own_rounds == 0 || !settings_.plays()) &&
         cursor.outside_shards < std::ssize(settings_.shard_files);
}

// A run can do without any one shard. It leaves a damaged one in place, since that is not its own.
std::vector<PlayedGame> RoundSource::read_outside(const Path& shard) const {
  try {
    return read_shard(shard);
  } catch (const Error& error) {
    run_.warn(fmt::format("{}. It is left out", error.what()));
    return {};
  }
}

// A shard that is missing or damaged is passed over if there are later ones.
std::vector<PlayedGame> RoundSource::read_own(RoundCursor& cursor) const {
  for (const int64_t number : store_.numbers()) {
    if (number < cursor.own_rounds) continue;
    auto games = store_.read(number, run_.warner());
    if (games.empty()) continue;
    cursor.own_rounds = number;
    return games;
  }
  return {};
}

int64_t RoundSource::round_games(int64_t window_games, int games_in_flight) const {
  if (settings_.round_games > 0) return settings_.round_games;
  const int64_t threads = thread_count(run_.cluster);
  int64_t games = std::max(kLeastGames * std::min<int64_t>(threads, 2),
                           threads * std::max<int64_t>(kGamesPerThread, 2L * games_in_flight));
  if (settings_.budget.games > 0) games = std::min(games, settings_.budget.games / kLeastRounds);
  return std::min(kMostGames, std::max({kLeastGames, games, window_games / kRoundsInWindow}));
}

std::vector<PlayedGame> RoundSource::play(const TrainProgress& progress, int64_t window_samples,
                                          const SelfplayHooks& hooks) {
  if (!generator_)
    generator_.emplace(settings_.selfplay, settings_.rules, settings_.seed, hooks.evaluator);
  if (settings_.is_lockstep()) return play_in_lockstep(*generator_, progress, hooks);
  round_games_ =
      round_games(progress.totals.games_in(window_samples), generator_->games_in_flight());
  const int64_t threads = thread_count(run_.cluster);
  // Games that wait or are in flight were played by an older network, which a short run feels.
  const int64_t most_waiting = (round_games_ < kGamesPerThread * threads ? 1 : 2) * round_games_;
  if (!actors_) {
    GameSeries series = generator_->series(progress.cursor.own_games,
                                           settings_.budget.games_left(progress.totals.games),
                                           {hooks.should_stop, {}, run_.cluster});
    series.games_in_flight =
        std::min(series.games_in_flight,
                 static_cast<int>(std::max<int64_t>(round_games_ / (2 * threads), 2)));
    actors_.emplace(std::move(series), most_waiting);
  }
  actors_->set_most_waiting(most_waiting);
  auto games = actors_->take(round_games_, hooks.on_wait);
  if (std::ssize(games) < round_games_) end_selfplay();
  return games;
}

// A round counts whole or not at all.
std::vector<PlayedGame> RoundSource::play_in_lockstep(const Generator& generator,
                                                      const TrainProgress& progress,
                                                      const SelfplayHooks& hooks) const {
  const int64_t played = progress.totals.games;
  const int64_t count = std::min(round_games(played, generator.games_in_flight()),
                                 settings_.budget.games_left(played));
  auto games =
      generator.play(progress.cursor.own_games, count, {hooks.should_stop, {}, run_.cluster});
  if (std::ssize(games) < count) games.clear();
  return games;
}

void RoundSource::end_selfplay() {
  held_seconds_ = held_seconds();
  actors_.reset();
}

Round RoundSource::next(const TrainProgress& progress, int64_t window_samples,
                        const SelfplayHooks& hooks) {
  const RoundCursor& cursor = progress.cursor;
  Round round{.games = {}, .is_stored = true, .after = cursor};
  if (reads_outside(cursor)) {
    round.after.outside_bytes += size_or_zero(settings_.shard_files[cursor.outside_shards]);
    round.games = read_outside(settings_.shard_files[round.after.outside_shards++]);
    return round;
  }
  if (!generator_) round.games = read_own(round.after);
  if (round.games.empty()) {
    round.games = play(progress, window_samples, hooks);
    round.is_stored = round.games.empty();
  }
  round.after.own_rounds += round.games.empty() ? 0 : 1;
  for (const PlayedGame& played : round.games)
    round.after.own_games = std::max(round.after.own_games, static_cast<int64_t>(played.index) + 1);
  // A shard rounds the search's figures, and a resumed run has only those.
  if (settings_.is_lockstep() && !round.is_stored) {
    write(round, on_idle_threads);
    count_on_disk(round);
    round.games = read_shard(store_.shard_path(round.after.own_rounds - 1));
    round.is_stored = true;
  }
  return round;
}

void RoundSource::write(const Round& round, const ParallelFor& parallel) const {
  if (!round.is_stored)
    store_.write(round.after.own_rounds - 1, round.games, settings_.records, parallel);
}

void RoundSource::count_on_disk(const Round& round) {
  if (!round.is_stored) disk_.add(round.after.own_rounds - 1);
}

void RoundSource::check_outside_shards(const RoundCursor& cursor) const {
  uint64_t bytes = 0;
  for (const Path& path : settings_.shard_files | std::views::take(cursor.outside_shards))
    bytes += size_or_zero(path);
  if (bytes == cursor.outside_bytes) return;
  throw Error(
      "shards: the {} that this run has learned from have changed, and new ones can only come "
      "after them; start a new run with --out",
      cursor.outside_shards);
}

SampleBlock RoundSource::samples_of(std::span<const PlayedGame> games) const {
  return {games, settings_.training.td_lambda, settings_.training.held_out_share, on_idle_threads};
}

void RoundSource::refill(ReplayWindow& window, const TrainProgress& progress) const {
  size_t blocks = 0;
  const auto has_replays = [&] { return blocks < progress.replays_left.size(); };
  const auto wants_more = [&] {
    return (has_replays() || window.size() < window.wanted_size(progress.totals.samples)) &&
           !run_.stop;
  };
  const auto add = [&](const std::vector<PlayedGame>& games) {
    const int64_t replays = has_replays() ? progress.replays_left[blocks++] : 0;
    if (!games.empty()) window.add_oldest(samples_of(games), replays);
  };
  for (int64_t number = progress.cursor.own_rounds; number-- > 0 && wants_more();)
    add(store_.read(number, run_.warner()));
  for (int64_t number = progress.cursor.outside_shards; number-- > 0 && wants_more();)
    add(read_outside(settings_.shard_files[number]));
}

// Each block gets the replays that it would have left if this run had played it.
void RoundSource::inherit(ReplayWindow& window) const {
  const auto run = settings_.start_run();
  if (!run || !settings_.shards.empty()) return;
  const ShardStore store(*run);
  auto numbers = store.numbers();
  const auto wanted = static_cast<double>(window.wanted_size(0));
  for (; !numbers.empty() && !run_.stop; numbers.pop_back()) {
    const double room = 1 - static_cast<double>(window.size()) / wanted;
    if (room <= 0) return;
    auto games = read_outside(store.shard_path(numbers.back()));
    const size_t removed = std::erase_if(games, [&](const PlayedGame& played) {
      return std::ranges::count(settings_.rules.entries, played.game.rules(),
                                &WeightedRules::rules) == 0;
    });
    if (games.empty() && removed > 0) return;  // That run played other rules.
    SampleBlock block = samples_of(games);
    const auto samples = static_cast<double>(block.training().size());
    window.add_oldest(std::move(block), std::llround(room * settings_.training.reuse * samples));
  }
}

}  // namespace gipfel
