#include "harness/console.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/numbers.h"
#include "base/text.h"

namespace gipfel {
namespace {

constexpr double kTerminalInterval = 0.25;
constexpr double kLogInterval = 15;

}  // namespace

bool Console::wants_progress() {
  const std::lock_guard lock(mutex_);
  return since_progress_.seconds() >= (width_ > 0 ? kTerminalInterval : kLogInterval);
}

void Console::progress(double share_done, double seconds_left, const std::string& status) {
  const std::lock_guard lock(mutex_);
  since_progress_.lap();
  const std::string line = printable(
      fmt::format("{}{:3.0f}% {}| {}", label_.empty() ? "" : label_ + ": ",
                  100 * std::clamp(share_done, 0.0, 1.0),
                  seconds_left < 0 ? "" : rough_duration(seconds_left) + " left ", status));
  erase_progress();
  shows_progress_ = width_ > 0;
  out_ << (shows_progress_ ? line.substr(0, width_ - 1) : line + '\n') << std::flush;
}

void Console::say(const std::string& line) {
  const std::lock_guard lock(mutex_);
  if (!label_.empty()) return;
  erase_progress();
  for (const std::string_view part : split(line, '\n')) out_ << printable(part) << '\n';
  out_.flush();
}

void Console::set_label(std::string label) {
  const std::lock_guard lock(mutex_);
  label_ = std::move(label);
}

void Console::erase_progress() {
  if (std::exchange(shows_progress_, false)) out_ << "\r\x1B[K" << std::flush;
}

}  // namespace gipfel
