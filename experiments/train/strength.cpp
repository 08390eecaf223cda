#include "experiments/train/strength.h"

#include "experiments/play/contenders.h"
#include "experiments/play/time_estimates.h"

namespace gipfel {
namespace {

// Where a model that has learned something meets `classic` first.
constexpr int kTrainedModelsDepth = 3;
constexpr double kScoreToGoDeeper = 0.75;
constexpr int kFewestGames = 10;

}  // namespace

int next_classic_depth(const StrengthMatch& last, const TrainSettings& settings) {
  const int first = settings.start_from.empty() ? 1 : kTrainedModelsDepth;
  const int next = last.depth + (last.tally.pairs.score() >= kScoreToGoDeeper ? 1 : 0);
  return std::min(last.depth == 0 ? first : next, settings.matches.max_depth);
}

int final_classic_depth(const StrengthMatch& last, const TrainSettings& settings) {
  return last.depth > 0 ? last.depth : std::min(kTrainedModelsDepth, settings.matches.max_depth);
}

double final_classic_seconds(const StrengthMatch& last, const TrainSettings& settings,
                             const Evaluator& evaluator) {
  const ProgressMatchSettings& matches = settings.matches;
  if (last.tally.games() > 0)
    return matches.final_games * last.seconds / static_cast<double>(last.tally.games());
  const double game =
      estimated_game_seconds(PlayerSettings::classic(final_classic_depth(last, settings))) +
      estimated_simulation_seconds(evaluator) * matches.simulations * kUsualGameTurns / 2;
  return matches.final_games * game / playing_threads();
}

StrengthMatch play_classic(const TrainSettings& settings, const StrengthTest& test,
                           std::shared_ptr<const Evaluator> evaluator, const StopFlag& stop) {
  PlayerSettings learner;
  learner.simulations = settings.matches.simulations;
  const std::array sides{make_mcts_contender(learner, std::move(evaluator)),
                         make_contender(PlayerSettings::classic(test.depth), stop)};
  PairSettings pairs;
  pairs.seed = static_cast<int64_t>(derive_seed(settings.seed, ~uint64_t{0} - test.step) >> 1);
  pairs.rules = settings.rules;

  StrengthMatch match{
      .depth = test.depth, .simulations = settings.matches.simulations, .tally = {}};
  const auto finish = [&](const PlayedPair& pair) {
    match.tally.add(pair);
    return match.tally.games() < kFewestGames || !test.is_out_of_time();
  };
  // Few games at once: the match is short, and they must end at about the same time.
  const int in_flight = std::min(games_in_flight_for(sides), std::max(2, test.games / 16));
  const Stopwatch clock;
  run_pairs(pairs, {0, static_cast<uint64_t>(test.games / 2), in_flight,
                    [&](uint64_t pair) { return Seating{{&sides[0], &sides[1]}, pair}; }, finish,
                    [&] { return stop.load(); }});
  match.seconds = clock.seconds();
  match.tally.seen.clear();  // The match is over, and a checkpoint's header has little room.
  return match;
}

std::string strength_text(const StrengthMatch& match) {
  return fmt::format("At {} simulations, it scores {} against classic depth {}", match.simulations,
                     match.tally.score_text(), match.depth);
}

}  // namespace gipfel
