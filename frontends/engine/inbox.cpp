#include "frontends/engine/inbox.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace gipfel {
namespace {

size_t bytes_of(const Command& command) {
  return sizeof command + command.name.size() + command.arguments.size();
}

Command command_of(std::string_view line) {
  Command command;
  command.is_too_long = line.size() > kMaxCommandBytes;
  if (command.is_too_long) return command;
  line = trim(line);
  command.name = to_lower(line.substr(0, line.find_first_of(" \t")));
  command.arguments = trim(line.substr(command.name.size()));
  return command;
}

}  // namespace

void Inbox::fill_from(std::istream& input) {
  TextDecoder decoder;
  std::string line;
  for (bool is_last = false; !is_last;) {
    // This reads the buffer, because the stream would flush its tied output from the wrong thread.
    const int byte = input.rdbuf()->sbumpc();
    is_last = byte == EOF;
    const std::string text = is_last ? "\n" : decoder.decode(std::string{static_cast<char>(byte)});
    if (!text.ends_with('\n') && !text.ends_with('\r')) {
      if (line.size() <= kMaxCommandBytes)
        line += text;  // One byte over the limit marks the line as too long.
      continue;
    }
    Command command = command_of(std::exchange(line, {}));
    is_last |= command.name == "quit";
    if (!command.name.empty() || command.is_too_long) add(std::move(command));
  }
  const std::lock_guard lock(mutex_);
  has_ended_ = true;
  is_ready_ = true;
  changed_.notify_all();
}

void Inbox::add(Command command) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return bytes_ < kMaxWaitingBytes; });
  bytes_ += bytes_of(command);
  waiting_.push_back(std::move(command));
  is_ready_ = true;
  may_hold_urgent_ = true;
  lock.unlock();
  changed_.notify_all();
}

Command Inbox::remove(const std::deque<Command>::iterator& at) {
  Command command = std::move(*at);
  waiting_.erase(at);
  bytes_ -= bytes_of(command);
  is_ready_ = has_ended_ || !waiting_.empty();
  may_hold_urgent_ = !waiting_.empty();
  changed_.notify_all();
  return command;
}

std::optional<Command> Inbox::take() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return has_ended_ || !waiting_.empty(); });
  if (waiting_.empty()) return std::nullopt;
  return remove(waiting_.begin());
}

std::optional<Command> Inbox::take_urgent() {
  if (!may_hold_urgent_) return std::nullopt;
  const std::lock_guard lock(mutex_);
  may_hold_urgent_ = false;
  const std::string& first = waiting_.front().name;
  if (first == "isready" || first == "quit") return remove(waiting_.begin());
  const auto next = std::ranges::find_if(
      waiting_, [](const Command& each) { return each.name == "stop" || each.name == "go"; });
  if (next == waiting_.end() || next->name == "go") return std::nullopt;
  return remove(next);
}

}  // namespace gipfel
