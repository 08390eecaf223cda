#include "selfplay/dispatcher.h"

#include <ranges>
#include <utility>

namespace gipfel {
namespace {

constexpr size_t kMostWaiting = 10'000;

}  // namespace

std::optional<NumberedPlan> Dispatcher::next(bool is_idle) {
  auto game = is_clogged_ ? take_over_oldest() : std::nullopt;
  if (!game) game = start_new();
  return game || !is_idle ? game : take_over_newest();
}

void Dispatcher::hand_in(PlayedGame&& played) {
  std::unique_lock lock(mutex_);
  keep(std::move(played));
  pass_on(lock);
}

bool Dispatcher::has_ended() {
  if (has_returns_.load(std::memory_order_relaxed) && has_returns_.exchange(false)) {
    std::unique_lock lock(mutex_);
    pass_on(lock);
  }
  return is_stopped();
}

bool Dispatcher::is_stopped() {
  if (series_.should_stop && series_.should_stop()) end();
  return ended_;
}

std::vector<NumberedPlan> Dispatcher::lend_new(size_t most) {
  const std::lock_guard lock(mutex_);
  std::vector<NumberedPlan> games;
  while (games.size() < most && !ended_ && waiting_.size() + ready_.size() < 2 * kMostWaiting) {
    const auto game = start_new();
    if (!game) break;
    games.push_back(*game);
    loans_[game->index] = {};
  }
  return games;
}

std::vector<NumberedPlan> Dispatcher::lend_again(size_t most) {
  const std::lock_guard lock(mutex_);
  std::vector<NumberedPlan> games;
  for (auto& [index, loan] : loans_) {
    if (games.size() < most && !ended_ && !is_held() && !loan.is_played_here &&
        !std::exchange(loan.is_lent_again, true))
      games.push_back({index, series_.plan(index)});
  }
  return games;
}

void Dispatcher::take_back(std::vector<PlayedGame> games) {
  const std::lock_guard lock(mutex_);
  for (PlayedGame& played : games) keep(std::move(played));
  has_returns_ = true;
}

void Dispatcher::fail(const std::string& cause) {
  const std::lock_guard lock(mutex_);
  if (failure_.empty()) failure_ = cause;
  end();
}

void Dispatcher::rethrow() {
  const std::lock_guard lock(mutex_);
  if (!failure_.empty()) throw Error(failure_);
}

std::optional<NumberedPlan> Dispatcher::start_new() {
  uint64_t number = started_;
  do {
    if (number >= std::min(series_.count, most_started_.load())) return std::nullopt;
  } while (!started_.compare_exchange_weak(number, number + 1));
  return NumberedPlan{series_.first + number, series_.plan(series_.first + number)};
}

std::optional<NumberedPlan> Dispatcher::take_over_oldest() {
  const std::lock_guard lock(mutex_);
  for (auto& [index, loan] : loans_) {
    if (index + kMostWaiting > series_.first + started_) break;
    if (!std::exchange(loan.is_played_here, true)) return NumberedPlan{index, series_.plan(index)};
  }
  return std::nullopt;
}

// Takes over the newest game on loan, which its borrower is furthest from finishing.
std::optional<NumberedPlan> Dispatcher::take_over_newest() {
  std::unique_lock lock(mutex_);
  pass_on(lock);
  for (auto& [index, loan] : std::views::reverse(loans_)) {
    if (!std::exchange(loan.is_played_here, true)) return NumberedPlan{index, series_.plan(index)};
  }
  return std::nullopt;
}

void Dispatcher::keep(PlayedGame&& played) {
  const uint64_t index = played.index;
  if (repeats_.extract(index)) return;
  if (const auto loan = loans_.extract(index)) {
    if (loan.mapped().is_lent_again) repeats_.insert(index);
    if (loan.mapped().is_played_here) repeats_.insert(index);
  }
  if (!series_.in_order) return ready_.push_back(std::move(played));
  waiting_.emplace(index, std::move(played));
  for (; waiting_.contains(next_in_order_); ++next_in_order_)
    ready_.push_back(std::move(waiting_.extract(next_in_order_).mapped()));
  is_clogged_ = waiting_.size() > kMostWaiting && loans_.contains(next_in_order_);
}

// One thread at a time passes finished games on, outside the lock. The others leave their games to
// it and play on, unless it is far behind.
void Dispatcher::pass_on(std::unique_lock<std::mutex>& lock) {
  has_passed_on_.wait(lock, [&] { return !is_passing_on_ || ready_.size() < kMostWaiting; });
  if (std::exchange(is_passing_on_, true)) return;
  std::exception_ptr failure;
  while (!ready_.empty() && !ended_) {
    auto games = std::exchange(ready_, {});
    lock.unlock();
    try {
      // A player that was told to stop may have cut its last decision short.
      for (; !games.empty() && !is_stopped(); games.pop_front()) {
        if (!series_.finish(std::move(games.front())) || ++passed_on_ == series_.count) end();
      }
    } catch (...) {
      end();  // Otherwise another thread could save what was left half done.
      failure = std::current_exception();
    }
    lock.lock();
    has_passed_on_.notify_all();
  }
  is_passing_on_ = false;
  has_passed_on_.notify_all();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gipfel
