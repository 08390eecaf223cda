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
  const std::lock_guard lock(mutex_);
  keep(std::move(played));
  pass_on();
}

bool Dispatcher::has_ended() {
  if (has_returns_.load(std::memory_order_relaxed) && has_returns_.exchange(false)) {
    const std::lock_guard lock(mutex_);
    pass_on();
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
  while (games.size() < most && !ended_ && waiting_.size() < 2 * kMostWaiting) {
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
    if (games.size() < most && !ended_ && !loan.is_played_here &&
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

void Dispatcher::rethrow() const {
  if (!failure_.empty()) throw Error(failure_);
}

std::optional<NumberedPlan> Dispatcher::start_new() {
  if (started_.load() >= series_.count) return std::nullopt;
  const uint64_t number = started_++;
  if (number >= series_.count) return std::nullopt;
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

// The newest is the one that its borrower is furthest from finishing.
std::optional<NumberedPlan> Dispatcher::take_over_newest() {
  const std::lock_guard lock(mutex_);
  pass_on();
  for (auto& [index, loan] : std::views::reverse(loans_)) {
    if (!std::exchange(loan.is_played_here, true)) return NumberedPlan{index, series_.plan(index)};
  }
  return std::nullopt;
}

void Dispatcher::keep(PlayedGame&& played) {
  const uint64_t index = played.index;
  loans_.erase(index);
  if (index >= next_finish_) waiting_.try_emplace(index, std::move(played));
}

void Dispatcher::pass_on() {
  // A player that was told to stop may have cut its last decision short.
  while (!is_stopped() && waiting_.contains(next_finish_)) {
    bool goes_on = false;
    try {
      goes_on = series_.finish(std::move(waiting_.extract(next_finish_++).mapped()));
    } catch (...) {
      end();  // While the lock is held, or another thread could save what was left half done.
      throw;
    }
    if (!goes_on || next_finish_ == series_.first + series_.count) end();
  }
  is_clogged_ = waiting_.size() > kMostWaiting && loans_.contains(next_finish_);
}

}  // namespace gipfel
