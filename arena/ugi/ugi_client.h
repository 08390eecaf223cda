#pragma once

#include <deque>
#include <functional>

#include "arena/ugi/child_process.h"
#include "arena/ugi/outside_engine.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "core/potentials/any_game.h"

namespace gipfel {

inline constexpr size_t kMaxEngineLineBytes = 1 << 16;
// This limits stdout and stderr together, between a request and its reply.
inline constexpr size_t kMaxEngineReplyBytes = 16 << 20;

struct EngineAnswer {
  StackTurn turn;
  // This is the last score that the engine gave, squeezed into the range from -1 to 1. Engines have
  // their own scales, so it only orders positions.
  std::optional<float> lead;
};

// The runner's side of UGI, with one process. An Error says what the engine did wrong, and after
// one the client is good only for output_tail(). Destroying the client kills the process.
class UgiClient {
 public:
  // The settings must outlive the client.
  UgiClient(const OutsideEngineSettings& settings, const StopFlag* stop)
      : settings_(settings), stop_(stop), process_(settings.command) {}

  // Performs the UGI handshake, and sets the options.
  void shake_hands();
  const EngineInfo& info() const { return info_; }
  void begin_game(const Rules& rules);
  EngineAnswer best_turn(const AnyGame& game);

  void ask_to_quit();
  // Returns when the engine has exited, or when `seconds` have passed on `clock`.
  void await_exit(const Stopwatch& clock, double seconds);

  // Returns the end of stdout and stderr, as indented lines that each start with a line break.
  std::string output_tail() const;

 private:
  // One stream's last lines, and the start of its next.
  struct Transcript {
    TextDecoder decoder;
    std::deque<std::string> last;
    std::string partial;

    std::vector<std::string> add(std::string_view bytes);
    std::string text(std::string_view stream) const;
  };
  using Words = std::vector<std::string_view>;

  void send(const std::string& line) { process_.send(line + '\n'); }
  // Returns the first line whose first word is `reply`. `on_other` sees the lines before it.
  // With `stop_after`, the engine is sent `stop` at that time.
  std::string await(std::string_view reply, double seconds,
                    const std::function<void(const std::string&)>& on_other = {},
                    double stop_after = 0);
  size_t receive(int milliseconds);
  void await_ready(std::string_view after);

  const OutsideEngineSettings& settings_;
  const StopFlag* stop_;
  ChildProcess process_;
  Transcript out_;
  Transcript err_;
  std::deque<std::string> unread_;
  EngineInfo info_;
};

}  // namespace gipfel
