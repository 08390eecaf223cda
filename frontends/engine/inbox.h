#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <istream>
#include <mutex>
#include <optional>
#include <string>

#include "base/stopwatch.h"

namespace gipfel {

inline constexpr size_t kMaxCommandBytes = 1 << 20;
// Reading pauses while this much is waiting.
inline constexpr size_t kMaxWaitingBytes = 16 << 20;

// A command is one line of input.
struct Command {
  std::string name;  // the first word, in lower case
  std::string arguments;
  bool is_too_long = false;
  Stopwatch age;
};

// The inbox holds the commands that one thread has read and another has yet to carry out.
class Inbox {
 public:
  // Reads up to `quit` or the end of the input. Leaves out blank lines.
  void fill_from(std::istream& input);

  // Waits for the next command. Returns nothing once the input has ended.
  std::optional<Command> take();
  // Returns a waiting command that a search must not delay: `isready`, `stop` or `quit` at the
  // front, or a `stop` with no `go` before it. It is cheap enough to call at every leaf.
  std::optional<Command> take_urgent();
  // Returns whether take() would return at once.
  bool is_ready() const { return is_ready_; }

 private:
  void add(Command command);
  Command remove(const std::deque<Command>::iterator& at);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Command> waiting_;
  size_t bytes_ = 0;
  bool has_ended_ = false;
  std::atomic<bool> is_ready_ = false;
  std::atomic<bool> may_hold_urgent_ = false;
};

}  // namespace gipfel
