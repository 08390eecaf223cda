#include "selfplay/actors.h"

#include <algorithm>

#include "selfplay/cluster.h"
#include "selfplay/tasks.h"

namespace gipfel {

Actors::Actors(GameSeries series, uint64_t most_waiting)
    : series_(std::move(series)),
      own_games_(dispatcher_, pacing_of(series_)),
      most_in_flight_(pacing_of(series_).games_in_flight * thread_count(series_.cluster)),
      tasks_(std::make_unique<TaskGroup>()) {
  series_.in_order = false;  // A long game would hold back all that began after it.
  series_.finish = [this](PlayedGame&& played) {
    const std::lock_guard lock(mutex_);
    finished_.push_back(std::move(played));
    waiting_ = finished_.size();
    return true;
  };
  set_most_waiting(most_waiting);
  if (series_.cluster != nullptr) series_.cluster->join(dispatcher_, pacing_of(series_));
  for (int i = 1; i < thread_count(); ++i) tasks_->start([this] { act(); });
}

Actors::~Actors() {
  dispatcher_.end();
  is_closing_ = true;
  tasks_->wait();
  if (series_.cluster != nullptr) series_.cluster->leave();
}

void Actors::set_most_waiting(uint64_t games) {
  most_waiting_ = games;
  dispatcher_.hold_at(taken_ + most_waiting_ + most_in_flight_);
}

void Actors::act() {
  GameThread games(dispatcher_, pacing_of(series_));
  while (!is_closing_) {
    try {
      if (!sharing_.help() && !games.play_batch()) rest();
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      dispatcher_.end();
    }
  }
}

void Actors::rest() {
  const bool is_held = dispatcher_.is_held();
  const Stopwatch clock;
  sharing_.wait_for_work();
  if (is_held) held_seconds_ += clock.seconds();
}

std::vector<PlayedGame> Actors::take(size_t count, const std::function<void()>& on_wait) {
  if (count > most_waiting_) set_most_waiting(count);
  while (!dispatcher_.has_ended() && waiting_ < count) {
    if (!own_games_.play_batch()) sharing_.wait_for_work();
    if (on_wait) on_wait();
  }
  dispatcher_.rethrow();
  std::unique_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  const auto end = finished_.begin() + static_cast<ptrdiff_t>(std::min(count, finished_.size()));
  std::vector games(std::move_iterator(finished_.begin()), std::move_iterator(end));
  finished_.erase(finished_.begin(), end);
  waiting_ = finished_.size();
  lock.unlock();
  taken_ += games.size();
  set_most_waiting(most_waiting_);
  std::ranges::sort(games, {}, &PlayedGame::index);
  return games;
}

}  // namespace gipfel
