#include "training/round_source.h"

#include <ranges>

namespace gipfel {
namespace {

// Enough that the ragged end of a round, when threads run out of games, costs little.
constexpr int kGamesPerThread = 64;
// Two rounds are in memory at once, and each must fit a shard.
constexpr int64_t kMostGames = 16384;
// Rounds grow with the window: each costs a file and a new network, and changes the window less.
constexpr int64_t kRoundsInWindow = 24;

}  // namespace

bool RoundSource::reads_outside(const RoundCursor& cursor) const {
  return (cursor.own_rounds == 0 || !settings_.plays()) &&
         cursor.outside_shards < std::ssize(settings_.shard_files);
}

// A run can do without any one shard. This one is not the run's to rename.
std::vector<PlayedGame> RoundSource::read_outside(int64_t number) const {
  try {
    return read_shard(settings_.shard_files[number]);
  } catch (const Error& error) {
    run_.warn(fmt::format("{}. It is left out", error.what()));
    return {};
  }
}

Round RoundSource::next(const RoundCursor& cursor, const RoundSize& size,
                        std::shared_ptr<const Evaluator> evaluator, const PlayHooks& hooks) const {
  Round round{.games = {}, .is_stored = true, .after = cursor};
  if (reads_outside(cursor)) {
    round.after.outside_bytes += size_or_zero(settings_.shard_files[cursor.outside_shards]);
    round.games = read_outside(round.after.outside_shards++);
    hooks.meanwhile();
    return round;
  }
  round.games = store_.read(cursor.own_rounds, run_.warner());
  if (round.games.empty()) {
    const Stopwatch clock;
    const Generator generator(settings_.selfplay, settings_.rules, settings_.seed,
                              std::move(evaluator));
    const int64_t for_threads =
        thread_count(run_.cluster) * std::max(kGamesPerThread, 2 * generator.games_in_flight());
    const int64_t usual =
        std::min(kMostGames, std::max(for_threads, size.window_games / kRoundsInWindow));
    const int64_t count = settings_.round_games > 0 ? settings_.round_games : usual;
    round.games = generator.play(cursor.own_games, std::min(count, size.most_games), hooks);
    round.is_stored = round.games.empty();
    round.seconds = clock.seconds();
  } else {
    hooks.meanwhile();
  }
  round.after.own_rounds += round.games.empty() ? 0 : 1;
  round.after.own_games += std::ssize(round.games);
  return round;
}

void RoundSource::store(const Round& round) {
  if (round.is_stored) return;
  store_.write(round.after.own_rounds - 1, round.games, settings_.records);
  disk_.add(round.after.own_rounds - 1);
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

void RoundSource::refill(ReplayWindow& window, const TrainProgress& progress) const {
  const auto wants_more = [&] {
    return window.size() < window.wanted_size(progress.totals.samples) && !run_.stop;
  };
  const auto add = [&](const std::vector<PlayedGame>& games) {
    if (!games.empty())
      window.add_oldest(
          SampleBlock(games, settings_.training.td_lambda, settings_.training.held_out_share));
  };
  for (int64_t number = progress.cursor.own_rounds; number-- > 0 && wants_more();)
    add(store_.read(number, run_.warner()));
  for (int64_t number = progress.cursor.outside_shards; number-- > 0 && wants_more();)
    add(read_outside(number));
}

}  // namespace gipfel
