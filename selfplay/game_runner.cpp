#include "selfplay/game_runner.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "base/limits.h"
#include "selfplay/cluster.h"
#include "selfplay/dispatcher.h"

namespace gipfel {

int usable_cores() { return std::min(tbb::info::default_concurrency(), cgroup_limits().cores); }

void with_threads(int threads, const std::function<void()>& work) {
  if (threads == 0) threads = usable_cores();
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

int thread_count(const Cluster* cluster) {
  return tbb::this_task_arena::max_concurrency() + (cluster != nullptr ? cluster->threads() : 0);
}

int Contender::games_in_flight() const {
  if (!evaluator || needs_whole_thread) return 1;
  const int sharers = evaluator->is_queued() ? thread_count() : 1;
  return (evaluator->preferred_batch() + sharers - 1) / sharers;
}

void run_games(const GameSeries& series) {
  const Pacing pacing = pacing_of(series);
  Dispatcher dispatcher(series);
  {
    const auto leave = [](Cluster* cluster) { cluster->leave(); };
    const std::unique_ptr<Cluster, decltype(leave)> cluster(series.cluster, leave);
    if (cluster) cluster->join(dispatcher, pacing);
    play_games(dispatcher, pacing, series.parallel);
  }
  dispatcher.rethrow();
}

}  // namespace gipfel
