#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "selfplay/game_threads.h"

namespace gipfel {

// Hands out a series' games, to this process's threads and on loan to other processes, and passes
// the finished ones on in order. So that a slow process holds nobody up, whoever has nothing else
// to do plays its games too, and the first result counts.
class Dispatcher : public GameSource {
 public:
  explicit Dispatcher(const GameSeries& series) : series_(series), next_in_order_(series.first) {}

  std::optional<NumberedPlan> next(bool is_idle) override;
  void hand_in(PlayedGame&& played) override;
  bool has_ended() override;
  void end() override { ended_ = true; }

  // Lets only that many of the series' games start, until the limit is raised.
  void hold_at(uint64_t games) { most_started_ = games; }
  bool is_held() const { return !ended_ && started_ >= most_started_ && started_ < series_.count; }

  // Lends games that nobody has started.
  std::vector<NumberedPlan> lend_new(size_t most);
  // Lends games that another process has yet to return. Each is lent again only once.
  std::vector<NumberedPlan> lend_again(size_t most);
  // The series receives these games when one of this process's threads next calls in.
  void take_back(std::vector<PlayedGame> games);
  void fail(const std::string& cause);

  // Throws the Error of another process, if one has failed.
  void rethrow();

 private:
  struct Loan {
    bool is_lent_again = false;
    bool is_played_here = false;
  };

  bool is_stopped();
  std::optional<NumberedPlan> start_new();
  std::optional<NumberedPlan> take_over_oldest();
  std::optional<NumberedPlan> take_over_newest();
  void keep(PlayedGame&& played);
  void pass_on(std::unique_lock<std::mutex>& lock);

  const GameSeries& series_;
  std::atomic<uint64_t> started_ = 0;
  std::atomic<uint64_t> most_started_ = UINT64_MAX;
  std::atomic<bool> ended_ = false;
  std::atomic<bool> has_returns_ = false;
  std::atomic<bool> is_clogged_ = false;  // Many finished games wait for one that is on loan.
  std::mutex mutex_;
  std::map<uint64_t, PlayedGame> waiting_;  // for an earlier one
  std::deque<PlayedGame> ready_;
  std::map<uint64_t, Loan> loans_;
  std::multiset<uint64_t> repeats_;  // the results yet to come of games that have one
  uint64_t next_in_order_;
  uint64_t passed_on_ = 0;
  bool is_passing_on_ = false;
  std::condition_variable has_passed_on_;
  std::string failure_;
};

}  // namespace gipfel
