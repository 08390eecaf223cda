#pragma once

#include <cmath>
#include <deque>
#include <functional>

#include "models/network/evaluator.h"
#include "models/network/stack_inputs.h"
#include "tests/stack_positions.h"

namespace gipfel {

inline std::vector<AnyPosition> plain_positions() {
  const auto positions = random_positions(2);
  return {positions.begin(), positions.end()};
}

// Random games seldom earn an extra push, so two set positions are added.
inline std::vector<StackPosition> stack_positions() {
  auto positions = random_stack_positions(3);
  for (const char* text : {"W.../...../....../bb(wt)..../....../...../...B w 5 5 - y1/t2",
                           "W.../...../..b.../.(bz)w(bt).../....../...../...B b 5 5 -"})
    positions.push_back(parse_stack_position(text));
  return positions;
}

// Every fourth position is from the game without potentials.
inline std::vector<AnyPosition> mixed_positions() {
  const auto plain = random_positions(1);
  std::vector<AnyPosition> positions;
  for (const StackPosition& position : stack_positions()) {
    if (positions.size() % 4 == 0)
      positions.emplace_back(plain[positions.size() / 4 % plain.size()]);
    positions.emplace_back(position);
  }
  return positions;
}

// Returns every position's value and logits, in one list. A leaf whose index satisfies
// `needs_only_value` lists no turns.
inline std::vector<float> predictions(const Evaluator& evaluator, size_t batch,
                                      const std::vector<AnyPosition>& positions = plain_positions(),
                                      const std::function<bool(size_t)>& needs_only_value = {}) {
  std::deque<LeafOf<Gipf>> plain;
  std::deque<LeafOf<Potentials>> stacked;
  std::vector<Leaf*> leaves;
  const auto add = [&](auto& leaf, const auto& position) {
    if (needs_only_value && needs_only_value(leaves.size())) {
      leaf.turns.settle({}, position);
    } else {
      leaf.turns.generate({}, position);
    }
    leaves.push_back(&leaf);
  };
  for (const AnyPosition& position : positions) {
    if (const auto* const stacks = std::get_if<StackPosition>(&position)) {
      add(stacked.emplace_back(), *stacks);
    } else {
      add(plain.emplace_back(), std::get<Position>(position));
    }
  }
  for (size_t i = 0; i < leaves.size(); i += batch) {
    evaluator.evaluate(std::span(leaves).subspan(i, std::min(batch, leaves.size() - i)));
  }
  std::vector<float> numbers;
  for (const Leaf* leaf : leaves) {
    numbers.push_back(leaf->value);
    numbers.insert(numbers.end(), leaf->logits.begin(), leaf->logits.end());
  }
  return numbers;
}

// Returns the values of leaves that list no turns, which int8 takes from a model's quick network.
inline std::vector<float> values_alone(const Evaluator& evaluator, size_t batch,
                                       const std::vector<AnyPosition>& positions) {
  return predictions(evaluator, batch, positions, [](size_t /*index*/) { return true; });
}

// Returns the root mean square of the difference, as a share of that of `expected`.
inline double relative_error(const std::vector<float>& actual, const std::vector<float>& expected) {
  double error = 0;
  double size = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    error += std::pow(actual.at(i) - expected[i], 2);
    size += std::pow(expected[i], 2);
  }
  return std::sqrt(error / size);
}

}  // namespace gipfel
