#include "frontends/analysis/analysis.h"

#include <algorithm>

#include "core/symmetry.h"
#include "search/search_threads.h"

namespace gipfel {
namespace {

// The win chance that a turn must lose to be an inaccuracy, a mistake or a blunder.
constexpr std::array kVerdictLosses{0.06, 0.12, 0.25};

double chance_of(Colour side, double white_win_chance) {
  return side == Colour::kWhite ? white_win_chance : 1 - white_win_chance;
}

PositionAnalysis analyse_position(const Game& game, PuctPlayer& player, const Evaluator& evaluator,
                                  const AnalysisSettings& settings) {
  PositionAnalysis found;
  if (const auto won = game.winner()) {
    found.white_win_chance = chance_of(*won, 1);
    return found;
  }
  Random unused(0);
  player.begin_turn(game, unused);
  run_search(player, evaluator, settings.threads, [] { return false; });
  for (const RootTurn& rated : player.ranked_turns()) {
    if (found.best.size() < settings.turns_listed)
      found.best.push_back(
          {player.variation(rated), (1.0 + rated.shown_value) / 2, rated.edge.visits});
  }
  found.white_win_chance = chance_of(game.position().mover, found.best.front().win_chance);
  return found;
}

}  // namespace

std::vector<PositionAnalysis> analyse_game(const Game& game, const Evaluator& evaluator,
                                           const AnalysisSettings& settings) {
  SearchLimits limits = settings.limits;
  limits.tries_every_turn = settings.turns_listed > 1;
  PuctPlayer player({}, limits);
  Game so_far(game.rules(), game.positions().front());
  std::vector analyses{analyse_position(so_far, player, evaluator, settings)};
  for (const Turn turn : game.turns()) {
    const Position before = so_far.position();
    so_far.play(turn);
    PositionAnalysis next = analyse_position(so_far, player, evaluator, settings);
    PositionAnalysis& here = analyses.back();
    if (!are_mirror_images(play(before, here.best.front().variation.front()), so_far.position())) {
      here.chance_lost = std::max(
          0.0, here.best.front().win_chance - chance_of(before.mover, next.white_win_chance));
      here.verdict = static_cast<Verdict>(std::ranges::count_if(
          kVerdictLosses, [&](double loss) { return here.chance_lost >= loss; }));
    }
    analyses.push_back(std::move(next));
  }
  return analyses;
}

}  // namespace gipfel
