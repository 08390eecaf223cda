#pragma once

#include <map>
#include <mutex>

#include "selfplay/game_threads.h"

namespace gipfel {

// Hands out a series' games, to this process's threads and on loan to other processes, and passes
// the finished ones on in order. So that a slow process holds nobody up, whoever has nothing else
// to do plays its games too, and the first result counts.
class Dispatcher : public GameSource {
 public:
  explicit Dispatcher(const GameSeries& series) : series_(series), next_finish_(series.first) {}

  std::optional<NumberedPlan> next(bool is_idle) override;
  void hand_in(PlayedGame&& played) override;
  bool has_ended() override;
  void end() override { ended_ = true; }

  // Games that nobody has started.
  std::vector<NumberedPlan> lend_new(size_t most);
  // Games that another process has yet to bring back; each is lent again only once.
  std::vector<NumberedPlan> lend_again(size_t most);
  // The series hears of them when one of this process's threads next comes by.
  void take_back(std::vector<PlayedGame> games);
  void fail(const std::string& cause);

  // The Error of another process, if one failed.
  void rethrow() const;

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
  void pass_on();

  const GameSeries& series_;
  std::atomic<uint64_t> started_ = 0;
  std::atomic<bool> ended_ = false;
  std::atomic<bool> has_returns_ = false;
  std::atomic<bool> is_clogged_ = false;  // Many finished games wait for one that is on loan.
  std::mutex mutex_;
  std::map<uint64_t, PlayedGame> waiting_;
  std::map<uint64_t, Loan> loans_;
  uint64_t next_finish_;
  std::string failure_;
};

}  // namespace gipfel
