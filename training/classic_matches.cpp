#include "training/classic_matches.h"

#include "arena/contenders.h"
#include "arena/time_estimates.h"
#include "base/stopwatch.h"

namespace gipfel {
namespace {

// A model that has learned something first meets `classic` at this depth.
constexpr int kTrainedModelsDepth = 3;
constexpr double kScoreToGoDeeper = 0.75;
constexpr int kFewestGames = 10;

}  // namespace

int next_classic_depth(const ClassicMatch& last, const TrainSettings& settings) {
  const int first = settings.start_from.empty() ? 1 : kTrainedModelsDepth;
  const int next = last.match_depth + (last.match_tally.pairs.score() >= kScoreToGoDeeper ? 1 : 0);
  return std::min(last.match_depth == 0 ? first : next, settings.matches.max_depth);
}

int final_classic_depth(const ClassicMatch& last, const TrainSettings& settings) {
  return last.match_depth > 0 ? last.match_depth
                              : std::min(kTrainedModelsDepth, settings.matches.max_depth);
}

double final_classic_seconds(const ClassicMatch& last, const TrainSettings& settings,
                             const Evaluator& evaluator, int threads) {
  const ProgressMatchSettings& matches = settings.matches;
  if (last.match_tally.games() > 0)
    return matches.final_games * last.match_seconds / static_cast<double>(last.match_tally.games());
  const double game =
      estimated_game_seconds(PlayerSettings::classic(final_classic_depth(last, settings))) +
      estimated_simulation_seconds(evaluator) * matches.simulations * kUsualGameTurns / 2;
  return matches.final_games * game / threads;
}

ClassicMatch play_classic(const TrainSettings& settings, const ClassicTest& test,
                          std::shared_ptr<const Evaluator> evaluator, const RunContext& run) {
  PlayerSettings learner;
  learner.simulations = settings.matches.simulations;
  const std::array sides{
      make_search_contender(learner, std::move(evaluator)),
      make_contender(PlayerSettings::classic(test.depth), run.stop, run.cluster)};
  PairSettings pairs;
  pairs.seed = static_cast<int64_t>(derive_seed(settings.seed, ~uint64_t{0} - test.step) >> 1);
  pairs.rules = settings.rules;

  ClassicMatch match{test.depth, settings.matches.simulations, 0, {}};
  const auto finish = [&](const PlayedPair& pair) {
    match.match_tally.add(pair);
    return match.match_tally.games() < kFewestGames || !test.is_out_of_time();
  };
  // Few games are played at once, since the match is short and they must end at about the same
  // time.
  const int in_flight = std::max(2, test.games / 16);
  const Stopwatch clock;
  run_pairs(run, pairs, sides,
            {0, static_cast<uint64_t>(test.games / 2), finish, {}, in_flight, test.workers});
  match.match_seconds = clock.seconds();
  match.match_tally.seen.clear();  // The match is over, and a checkpoint's header has little room.
  return match;
}

std::string classic_match_text(const ClassicMatch& match) {
  return fmt::format("At {} simulations, it scores {} against classic depth {}",
                     match.match_simulations, match.match_tally.score_text(), match.match_depth);
}

}  // namespace gipfel
