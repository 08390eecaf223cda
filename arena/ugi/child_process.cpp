#include "arena/ugi/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>

#include "base/error.h"

namespace gipfel {
namespace {

constexpr size_t kReadBytes = 1 << 16;
// Waits for the end of a pipe that only we hold open, and then kills its group. PR_SET_PDEATHSIG
// would miss the child's own children, and fire when the thread that started it ends.
constexpr auto kWatchdog = "trap '' HUP INT TERM; read -r line; kill -s KILL 0";

[[noreturn]] void fail_to_start(int problem) {
  throw Error("it cannot be started: {}", std::generic_category().message(problem));
}

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    // The pipe is close-on-exec from the start, or another thread's child could keep an end open.
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_start(errno);
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
  }

  Descriptor reading;
  Descriptor writing;
};

Descriptor without_blocking(Descriptor descriptor) {
  if (fcntl(descriptor.number(), F_SETFL, O_NONBLOCK) != 0) fail_to_start(errno);
  return descriptor;
}

sigset_t only_sigpipe() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  return signals;
}

// Starts the command in that process group, or in a new one if `group` is 0.
pid_t spawn(std::vector<std::string> command, const std::array<int, 3>& streams, pid_t group) {
  std::vector<char*> words(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  }
  sigset_t none;
  sigemptyset(&none);
  const sigset_t sigpipe = only_sigpipe();
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &sigpipe);
  // The child has its own group, so Ctrl-C at our terminal cannot reach it and look like a crash.
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t id = 0;
  const int problem = posix_spawnp(&id, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (problem != 0) fail_to_start(problem);
  return id;
}

bool should_retry(int problem) { return problem == EAGAIN || problem == EINTR; }

// Reads what is waiting, and closes the pipe once the writer has closed it.
std::string read_some(Descriptor& pipe) {
  std::array<char, kReadBytes> buffer;
  const ssize_t count = read(pipe.number(), buffer.data(), buffer.size());
  if (count > 0) return {buffer.data(), static_cast<size_t>(count)};
  if (count == 0 || !should_retry(errno)) pipe = Descriptor();
  return {};
}

}  // namespace

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

ChildProcess::ChildProcess(std::vector<std::string> command) {
  Pipe in;
  Pipe out;
  Pipe err;
  input_ = without_blocking(std::move(in.writing));
  output_ = without_blocking(std::move(out.reading));
  errors_ = without_blocking(std::move(err.reading));
  Pipe lifeline;
  lifeline_ = std::move(lifeline.writing);
  id_ = spawn(std::move(command), {in.reading.number(), out.writing.number(), err.writing.number()},
              0);
  try {
    const int end = lifeline.reading.number();
    watchdog_ = spawn({"/bin/sh", "-c", kWatchdog}, {end, end, end}, id_);
  } catch (const Error&) {
    kill_and_reap();
    throw;
  }
}

ChildProcess::~ChildProcess() { kill_and_reap(); }

void ChildProcess::kill_and_reap() const {
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // in case it has left its group
  for (const pid_t child : {id_, watchdog_}) {
    while (child != 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
}

ChildProcess::Output ChildProcess::exchange(int milliseconds) {
  if (!input_.is_open()) unsent_.clear();
  if (!unsent_.empty()) write_some();
  std::array<pollfd, 3> pipes{{{output_.number(), POLLIN, 0},
                               {errors_.number(), POLLIN, 0},
                               {unsent_.empty() ? -1 : input_.number(), POLLOUT, 0}}};
  Output output;
  if (poll(pipes.data(), pipes.size(), milliseconds) <= 0) return output;
  if (pipes[0].revents != 0) output.out = read_some(output_);
  if (pipes[1].revents != 0) output.err = read_some(errors_);
  return output;
}

// SIGPIPE is held back for this thread alone, which leaves the program's own handling as it is.
void ChildProcess::write_some() {
  const sigset_t sigpipe = only_sigpipe();
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &sigpipe, &before);
  const ssize_t count = write(input_.number(), unsent_.data(), unsent_.size());
  if (count < 0 && !should_retry(errno)) close_input();
  if (count > 0) unsent_.erase(0, static_cast<size_t>(count));
  const timespec no_wait{};
  while (sigtimedwait(&sigpipe, nullptr, &no_wait) < 0 && errno == EINTR) {
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

std::optional<std::string> ChildProcess::ending() const {
  siginfo_t status{};
  // The child is not reaped yet, so no other process can have its id when the destructor kills.
  if (waitid(P_PID, id_, &status, WEXITED | WNOHANG | WNOWAIT) != 0) return "exited";
  if (status.si_pid == 0) return std::nullopt;
  if (status.si_code == CLD_EXITED) return fmt::format("exited with status {}", status.si_status);
  return fmt::format("crashed with signal {} ({})", status.si_status, strsignal(status.si_status));
}

}  // namespace gipfel
