#pragma once

#include <mutex>
#include <ostream>
#include <string>

#include "base/stopwatch.h"

namespace gipfel {

// Prints what a run tells its user. Any thread may call it.
class Console {
 public:
  // On a terminal, progress rewrites one line; elsewhere it is a plain line now and then.
  // `terminal_width` is 0 if `out` is not a terminal.
  Console(std::ostream& out, int terminal_width) : out_(out), width_(terminal_width) {}
  ~Console() { erase_progress(); }

  // Whether progress() would show anything now, which saves building its text.
  bool wants_progress();
  // `seconds_left` is negative if it is not known yet.
  void progress(double share_done, double seconds_left, const std::string& status);
  void say(const std::string& line);

  // A label marks a part of a larger run. While one is set, progress lines carry it, and say()
  // prints nothing.
  void set_label(std::string label);

 private:
  void erase_progress();

  std::mutex mutex_;
  std::ostream& out_;
  int width_;
  Stopwatch since_progress_;
  bool shows_progress_ = false;
  std::string label_;
};

}  // namespace gipfel
