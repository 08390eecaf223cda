#pragma once

#include <future>
#include <span>
#include <vector>

#include "core/turn_list.h"

namespace gipfel {

// A position that awaits the network's opinion. The game must not be over.
struct Leaf {
  TurnList turns;
  std::vector<float> logits;  // one for each turn
  float value = 0;            // for the mover, from -1 to 1
};

// Any number of threads may share one evaluator.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // Fills in each leaf's logits and value.
  virtual void evaluate(std::span<Leaf* const> leaves) const = 0;
  // About how many leaves at once it takes to run at full speed.
  virtual int preferred_batch() const = 0;

  // Whether leaves queue for a device. Then `preferred_batch` is for all threads together, and
  // `submit` returns at once.
  virtual bool is_queued() const { return false; }
  // The leaves must be left alone until the future is ready. With no future, they are done.
  virtual std::future<void> submit(std::span<Leaf* const> leaves) const {
    evaluate(leaves);
    return {};
  }
};

}  // namespace gipfel
