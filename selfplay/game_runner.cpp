#include "selfplay/game_runner.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "selfplay/cluster.h"
#include "selfplay/dispatcher.h"

namespace gipfel {

void with_threads(int threads, const std::function<void()>& work) {
  if (threads == 0) threads = tbb::info::default_concurrency();
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

int thread_count(const Cluster* cluster) {
  return tbb::this_task_arena::max_concurrency() + (cluster != nullptr ? cluster->threads() : 0);
}

void run_games(const GameSeries& series) {
  // A short series must not land on one thread.
  const uint64_t slots =
      std::clamp<uint64_t>(series.count / thread_count(series.cluster), 1, series.games_in_flight);
  const Pacing pacing{static_cast<int>(slots), series.timed};
  Dispatcher dispatcher(series);
  {
    const auto leave = [](Cluster* cluster) { cluster->leave(); };
    const std::unique_ptr<Cluster, decltype(leave)> cluster(series.cluster, leave);
    if (cluster) cluster->join(dispatcher, pacing);
    play_games(dispatcher, pacing, series.meanwhile);
  }
  dispatcher.rethrow();
}

}  // namespace gipfel
