#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace gipfel {

class Dispatcher;
struct Pacing;

// Other processes, which play a share of every series.
class Crew {
 public:
  struct Traffic {
    uint64_t bytes_sent = 0;
    uint64_t bytes_received = 0;
    std::vector<uint64_t> games;  // that each has brought back
  };

  virtual ~Crew() = default;

  virtual int threads() const = 0;
  virtual Traffic traffic() const = 0;
  // Borrows the dispatcher's games until leave() returns.
  virtual void join(Dispatcher& dispatcher, const Pacing& pacing) = 0;
  virtual void leave() = 0;
};

// While it lives, the series that this thread starts have that crew.
class CrewScope {
 public:
  explicit CrewScope(Crew* crew) : outer_(std::exchange(slot(), crew)) {}
  CrewScope(const CrewScope&) = delete;
  CrewScope& operator=(const CrewScope&) = delete;
  ~CrewScope() { slot() = outer_; }

  // Null if this process is on its own.
  static Crew* current() { return slot(); }

 private:
  static Crew*& slot() {
    thread_local Crew* crew = nullptr;
    return crew;
  }

  Crew* outer_;
};

}  // namespace gipfel
