#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <utility>

#include "base/usage.h"
#include "harness/cluster/messages.h"

namespace gipfel {

// A worker's part of one series: the games that it was sent, and the results yet to go back.
class RemoteSeries : public GameSource {
 public:
  explicit RemoteSeries(ByteReader& reader)
      : number_(reader.varint()),
        pacing_{static_cast<int>(reader.varint()), reader.get<uint8_t>() != 0} {}

  const Pacing& pacing() const { return pacing_; }
  const StopFlag& stop() const { return ended_; }

  // These three are for the thread that holds the link.
  void add_contender(uint64_t number, Contender contender) {
    contenders_[number] = std::move(contender);
  }

  void add_plans(ByteReader& reader) {
    const std::lock_guard lock(mutex_);
    while (!reader.rest().empty())
      plans_.push_back(get_plan(reader, [&](uint64_t number) { return &contenders_.at(number); }));
    changed_.notify_all();
  }

  // Returns the message that holds the latest results, or an empty text if there are none.
  std::string take_results() {
    const std::lock_guard lock(mutex_);
    if (results_.empty()) return {};
    std::string bytes = begin_message(MessageType::kGames);
    put_varint(bytes, number_);
    put(bytes, cpu_seconds());
    return bytes + std::exchange(results_, {});
  }

  std::optional<NumberedPlan> next(bool is_idle) override {
    std::unique_lock lock(mutex_);
    if (is_idle) changed_.wait(lock, [this] { return ended_ || !plans_.empty(); });
    if (plans_.empty()) return std::nullopt;
    NumberedPlan game = std::move(plans_.front());
    plans_.pop_front();
    return game;
  }

  void hand_in(PlayedGame&& played) override {
    std::string bytes;
    put_game(bytes, played, GameEncoding::kExact);
    const std::lock_guard lock(mutex_);
    if (!ended_) results_ += bytes;  // A player that was told to stop may have cut a turn short.
  }

  bool has_ended() override { return ended_; }

  void end() override {
    const std::lock_guard lock(mutex_);
    ended_ = true;
    changed_.notify_all();
  }

 private:
  uint64_t number_;
  Pacing pacing_;
  StopFlag ended_ = false;
  std::map<uint64_t, Contender> contenders_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<NumberedPlan> plans_;
  std::string results_;
};

}  // namespace gipfel
