#include "diagnosis/suite_scores.h"

#include <cmath>

#include "diagnosis/evaluated.h"
#include "stats/spread.h"

namespace gipfel {
namespace {

Estimate mean_estimate(std::span<const double> values) {
  const Spread spread = spread_of(values);
  const double margin = kZ95 * spread.deviation / std::sqrt(spread.count);
  return {spread.mean, spread.mean - margin, spread.mean + margin};
}

template <GameType G>
PositionScore score_position(const LeafOf<G>& leaf, const SuitePosition& labelled) {
  const size_t choice = first_choice(leaf);
  const auto listed = std::ranges::find_if(labelled.good_turns, [&](const LabelledTurn& good) {
    return leaf.turns.find(turn_in<G>(good.turn)) == choice;
  });
  const float chosen = listed == labelled.good_turns.end() ? labelled.other_turns : listed->value;
  return {labelled.phase, leaf.value, labelled.value(), labelled.value() - chosen};
}

}  // namespace

std::vector<PositionScore> score_suite(const Evaluator& evaluator, const Suite& suite) {
  std::vector<PositionScore> scores;
  with_game_type(suite.rules, [&]<GameType G>(G) {
    for_each_evaluated<G>(
        evaluator, suite.rules, suite.positions.size(),
        [&](size_t i) { return position_in<G>(suite.positions[i].position); },
        [&](size_t i, const LeafOf<G>& leaf) {
          scores.push_back(score_position(leaf, suite.positions[i]));
        });
  });
  return scores;
}

std::optional<double> quick_value_error(const Evaluator& evaluator, const Suite& suite) {
  if (!has_quick_network(evaluator, suite.rules)) return std::nullopt;
  double sum = 0;
  with_game_type(suite.rules, [&]<GameType G>(G) {
    LeafOf<G> leaf;
    for (const SuitePosition& each : suite.positions) {
      leaf.turns.settle(suite.rules, position_in<G>(each.position));
      evaluator.evaluate_one(leaf);
      sum += std::pow(leaf.value - each.value(), 2);
    }
  });
  return sum / static_cast<double>(suite.positions.size());
}

std::vector<AnyPosition> network_inputs(const Suite& suite) {
  std::vector<AnyPosition> inputs;
  with_game_type(suite.rules, [&]<GameType G>(G) {
    typename G::TurnList list;
    for (const SuitePosition& each : suite.positions) {
      list.generate(suite.rules, position_in<G>(each.position));
      inputs.emplace_back(list.settled());
    }
  });
  return inputs;
}

SuiteFigures figures_of(std::span<const PositionScore> scores, std::optional<size_t> phase) {
  SuiteFigures figures;
  double squared_values = 0;
  for (const PositionScore& score : scores) {
    if (phase && score.phase != *phase) continue;
    ++figures.positions;
    figures.value_error += score.squared_error();
    figures.policy_regret += score.regret;
    figures.calibration += score.value * score.label;
    squared_values += score.value * score.value;
  }
  figures.value_error /= static_cast<double>(figures.positions);
  figures.policy_regret /= static_cast<double>(figures.positions);
  figures.calibration /= squared_values;
  return figures;
}

PairedDifference paired_difference(std::span<const PositionScore> scores,
                                   std::span<const PositionScore> baseline) {
  std::vector<double> errors;
  std::vector<double> regrets;
  for (size_t i = 0; i < scores.size(); ++i) {
    errors.push_back(scores[i].squared_error() - baseline[i].squared_error());
    regrets.push_back(scores[i].regret - baseline[i].regret);
  }
  return {mean_estimate(errors), mean_estimate(regrets)};
}

std::vector<CalibrationBin> calibration_bins(std::span<const PositionScore> scores) {
  constexpr int kBins = 10;
  constexpr size_t kLeastPositions = 10;
  std::vector<CalibrationBin> bins;
  for (int bin = 0; bin < kBins; ++bin) {
    std::vector<double> values;
    std::vector<double> labels;
    for (const PositionScore& score : scores) {
      if (std::min(static_cast<int>((score.value + 1) / 2 * kBins), kBins - 1) != bin) continue;
      values.push_back(score.value);
      labels.push_back(score.label);
    }
    if (values.size() >= kLeastPositions)
      bins.push_back({spread_of(values).mean, mean_estimate(labels)});
  }
  return bins;
}

}  // namespace gipfel
