#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gipfel {

// An open file descriptor, or none.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }

 private:
  int number_;
};

// A program in a process group of its own, with pipes to its three standard streams. The group is
// killed when this process ends, however it ends.
class ChildProcess {
 public:
  struct Output {
    std::string out;
    std::string err;
  };

  // Looks the first word up on the PATH. No shell reads the words.
  explicit ChildProcess(std::vector<std::string> command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  // Kills the whole group, and reaps the child.
  ~ChildProcess();

  // Queues bytes for exchange(). They are dropped if the child has closed its input.
  void send(std::string_view bytes) { unsent_ += bytes; }
  // Writes and reads what the pipes allow, waiting at most that long for one of them.
  Output exchange(int milliseconds);
  void close_input() { input_ = Descriptor(); }

  bool has_closed_output() const { return !output_.is_open(); }
  // Says how the child ended, such as `exited with status 3`. It is empty while the child runs.
  std::optional<std::string> ending() const;

 private:
  void write_some();
  void kill_and_reap() const;

  pid_t id_ = 0;
  pid_t watchdog_ = 0;
  Descriptor lifeline_;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::string unsent_;
};

}  // namespace gipfel
