#include "selfplay/game_runner.h"

#include <tbb/task_arena.h>

#include <algorithm>

#include "selfplay/cluster.h"
#include "selfplay/dispatcher.h"

namespace gipfel {

int playing_threads() {
  const Cluster* const cluster = ClusterScope::current();
  return tbb::this_task_arena::max_concurrency() + (cluster != nullptr ? cluster->threads() : 0);
}

void run_games(const GameSeries& series) {
  // A short series must not land on one thread.
  const uint64_t slots =
      std::clamp<uint64_t>(series.count / playing_threads(), 1, series.games_in_flight);
  const Pacing pacing{static_cast<int>(slots), series.timed};
  Dispatcher dispatcher(series);
  {
    const auto leave = [](Cluster* cluster) { cluster->leave(); };
    const std::unique_ptr<Cluster, decltype(leave)> cluster(ClusterScope::current(), leave);
    if (cluster) cluster->join(dispatcher, pacing);
    play_games(dispatcher, pacing, series.meanwhile);
  }
  dispatcher.rethrow();
}

}  // namespace gipfel
