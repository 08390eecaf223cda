#pragma once

#include <cstdint>
#include <vector>

#include "models/any_model.h"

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
  // Returns the processor time that the other processes last reported.
  virtual double cpu_seconds() const = 0;
  // Lets contenders with that evaluator be sent to the other processes, which make their own from
  // `bytes` with read_network. Sharing an evaluator again replaces their copies, also in the games
  // under way.
  virtual void share(const std::shared_ptr<const Evaluator>& evaluator,
                     const std::string& bytes) = 0;

  // Borrows the dispatcher's games until leave() returns.
  virtual void join(Dispatcher& dispatcher, const Pacing& pacing) = 0;
  virtual void leave() = 0;
};

}  // namespace gipfel
