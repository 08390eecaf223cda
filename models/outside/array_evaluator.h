#pragma once

#include <functional>
#include <memory>

#include "models/network/evaluator.h"
#include "models/network/plain_inputs.h"
#include "models/network/safetensors.h"
#include "models/network/stack_inputs.h"

// An outside network is a function from arrays to arrays. docs/export.md has the
// contract.
namespace gipfel {

inline constexpr auto kBoardInput = "board";
inline constexpr auto kCountersInput = "counters";
inline constexpr auto kStacksInput = "stacks";  // Only potentials use this and the next.
inline constexpr auto kPotentialsInput = "potentials";
inline constexpr auto kValueName = "value";
inline constexpr auto kActionLogitsName = "action_logits";
inline constexpr auto kMoveFeatureWeightsName = "fact_weights";  // This output is optional.

constexpr int action_count(bool potentials) {
  return potentials ? kStackActionCount : kActionCount;
}
constexpr int move_feature_count(bool potentials) {
  return potentials ? int{kStackMoveFeatureCount} : int{kMoveFeatureCount};
}

// Each array has a row for each position.
struct InputArrays {
  std::vector<int32_t> board;
  std::vector<int32_t> counters;
  std::vector<int32_t> stacks;
  std::vector<int32_t> potentials;

  int64_t rows() const { return std::ssize(counters) / kPlainCounters; }
  void add(const Position& settled) {
    const PlainInputs inputs(settled);
    board.insert(board.end(), inputs.board.begin(), inputs.board.end());
    counters.insert(counters.end(), inputs.counters.begin(), inputs.counters.end());
  }
  void add_stacks(const StackPosition& settled) {
    const StackInputs inputs(settled);
    stacks.insert(stacks.end(), inputs.stacks.begin(), inputs.stacks.end());
    potentials.insert(potentials.end(), inputs.counters.begin(), inputs.counters.end());
  }
};

// The function returns its outputs by name. Any number of threads may call it at once.
using ArrayFunction = std::function<Tensors(InputArrays)>;

// An output of the wrong shape, or with a number out of range, is an Error that starts with `name`.
std::shared_ptr<const Evaluator> make_array_evaluator(std::string name, ArrayFunction function,
                                                      int batch, bool potentials = false,
                                                      float temperature = kUsualTemperature);

}  // namespace gipfel
