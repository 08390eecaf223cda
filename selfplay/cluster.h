#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace gipfel {

class Dispatcher;
struct Pacing;

// Other processes, which play a share of every series.
class Cluster {
 public:
  struct Traffic {
    uint64_t bytes_sent = 0;
    uint64_t bytes_received = 0;
    std::vector<uint64_t> games;  // that each has brought back
  };

  virtual ~Cluster() = default;

  virtual int threads() const = 0;
  virtual Traffic traffic() const = 0;
  // Borrows the dispatcher's games until leave() returns.
  virtual void join(Dispatcher& dispatcher, const Pacing& pacing) = 0;
  virtual void leave() = 0;
};

// While it lives, the series that this thread starts have that cluster.
class ClusterScope {
 public:
  explicit ClusterScope(Cluster* cluster) : outer_(std::exchange(slot(), cluster)) {}
  ClusterScope(const ClusterScope&) = delete;
  ClusterScope& operator=(const ClusterScope&) = delete;
  ~ClusterScope() { slot() = outer_; }

  // Null if this process is on its own.
  static Cluster* current() { return slot(); }

 private:
  static Cluster*& slot() {
    thread_local Cluster* cluster = nullptr;
    return cluster;
  }

  Cluster* outer_;
};

}  // namespace gipfel
