#include "experiments/train/round_source.h"

#include <ranges>

#include "experiments/experiment.h"

namespace gipfel {
namespace {

// Enough that the ragged end of a round, when threads run out of games, costs little.
constexpr int kGamesPerThread = 64;
// Two rounds are in memory at once, and each must fit a shard.
constexpr int kMostGames = 16384;

}  // namespace

bool RoundSource::reads_outside(const RoundCursor& cursor) const {
  return (cursor.own_rounds == 0 || !settings_.plays()) &&
         cursor.outside_shards < std::ssize(settings_.shard_files);
}

// No games if the shard is missing or damaged: a run can do without any one of them.
std::vector<PlayedGame> RoundSource::read_own(int64_t number) const {
  const Path path = store_.shard_path(number);
  if (!exists(path)) return {};
  try {
    return read_shard(path);
  } catch (const Error& error) {
    const Path aside = path.string() + ".damaged";
    std::filesystem::rename(path, aside);
    run_.console.say(
        concat("Warning: ", error.what(), ". It is set aside as ", aside.filename().string(), "."));
    return {};
  }
}

Round RoundSource::next(const RoundCursor& cursor, int64_t most_games,
                        std::shared_ptr<const Evaluator> evaluator,
                        const std::function<bool()>& should_stop,
                        const std::function<void(const PlayedGame&)>& on_game) const {
  Round round{.games = {}, .is_stored = true, .after = cursor};
  if (reads_outside(cursor)) {
    const Path& path = settings_.shard_files[round.after.outside_shards++];
    round.games = read_shard(path);
    round.after.outside_bytes += file_size(path);
    return round;
  }
  round.games = read_own(cursor.own_rounds);
  if (round.games.empty()) {
    const Stopwatch clock;
    const Generator generator(settings_.selfplay, settings_.rules, settings_.seed,
                              std::move(evaluator));
    const int usual = std::min(
        kMostGames, thread_count() * std::max(kGamesPerThread, 2 * generator.games_in_flight()));
    const int64_t count = settings_.round_games > 0 ? settings_.round_games : usual;
    round.games =
        generator.play(cursor.own_games, std::min(count, most_games), should_stop, on_game);
    round.is_stored = round.games.empty();
    round.seconds = clock.seconds();
  }
  round.after.own_rounds += round.games.empty() ? 0 : 1;
  round.after.own_games += std::ssize(round.games);
  return round;
}

void RoundSource::store(const Round& round) const {
  if (!round.is_stored) store_.write(round.after.own_rounds - 1, round.games, settings_.records);
}

void RoundSource::check_outside_shards(const RoundCursor& cursor) const {
  uint64_t bytes = 0;
  for (const Path& path : settings_.shard_files | std::views::take(cursor.outside_shards))
    bytes += file_size(path);
  if (bytes == cursor.outside_bytes) return;
  throw Error("shards: the ", cursor.outside_shards,
              " that this run has learned from have changed, and new ones can only come "
              "after them; start a new run with --out");
}

void RoundSource::refill(ReplayWindow& window, const TrainProgress& progress) const {
  const auto wants_more = [&] {
    return window.size() < window.wanted_size(progress.totals.samples) && !run_.stop;
  };
  for (int64_t number = progress.cursor.own_rounds; number-- > 0 && wants_more();) {
    window.add_oldest(SampleBlock(read_own(number), settings_.training));
  }
  for (int64_t number = progress.cursor.outside_shards; number-- > 0 && wants_more();) {
    window.add_oldest(SampleBlock(read_shard(settings_.shard_files[number]), settings_.training));
  }
}

}  // namespace gipfel
