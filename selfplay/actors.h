#pragma once

#include <deque>

#include "base/stopwatch.h"
#include "selfplay/dispatcher.h"
#include "selfplay/work_sharing.h"

namespace gipfel {

class TaskGroup;

// A series that plays on in the background, on the arena's other threads and on the cluster, while
// the owning thread learns from its games. Between their batches, the actors run the owner's
// parallel loops.
class Actors {
 public:
  // The series needs no `finish`. No game starts while `most_waiting` are yet to be taken.
  Actors(GameSeries series, uint64_t most_waiting);
  Actors(const Actors&) = delete;
  Actors& operator=(const Actors&) = delete;
  // Drops the games in flight.
  ~Actors();

  // Returns the next `count` games to end, sorted by index, or fewer if the series has ended. The
  // calling thread plays too until they are there, and calls `on_wait` between its batches. An
  // actor's error is thrown from here.
  std::vector<PlayedGame> take(size_t count, const std::function<void()>& on_wait = {});
  size_t waiting() const { return waiting_; }
  void set_most_waiting(uint64_t games);

  const ParallelFor& parallel_for() const { return parallel_for_; }
  // Returns the time, summed over the threads, for which actors waited for games to be taken.
  double held_seconds() const { return held_seconds_; }

 private:
  void act();
  void rest();

  GameSeries series_;
  Dispatcher dispatcher_{series_};
  GameThread own_games_;
  WorkSharing sharing_;
  ParallelFor parallel_for_ = std::bind_front(&WorkSharing::for_each, &sharing_);
  uint64_t most_in_flight_;
  uint64_t most_waiting_ = 0;
  uint64_t taken_ = 0;

  std::mutex mutex_;
  std::deque<PlayedGame> finished_;
  std::exception_ptr failure_;
  std::atomic<size_t> waiting_ = 0;
  std::atomic<double> held_seconds_ = 0;
  std::atomic<bool> is_closing_ = false;
  std::unique_ptr<TaskGroup> tasks_;
};

}  // namespace gipfel
