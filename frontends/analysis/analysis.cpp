#include "frontends/analysis/analysis.h"

#include <algorithm>

#include "core/potentials/stack_symmetry.h"
#include "search/registry/searchers.h"

namespace gipfel {
namespace {

// A turn is an inaccuracy, a mistake or a blunder if it loses this much win chance.
constexpr std::array kGradeLosses{0.06, 0.12, 0.25};

double chance_of(Colour side, double white_win_chance) {
  return side == Colour::kWhite ? white_win_chance : 1 - white_win_chance;
}

PositionAnalysis analyse_position(const AnyGame& game, Searcher& searcher,
                                  const Evaluator& evaluator, const AnalysisSettings& settings) {
  PositionAnalysis found;
  if (const auto won = game.winner()) {
    found.white_win_chance = chance_of(*won, 1);
    return found;
  }
  SearchLimits limits = settings.limits;
  limits.tries_every_turn = settings.turns_listed > 1;
  searcher.start(game, {.limits = limits, .evaluator = &evaluator, .threads = settings.threads});
  searcher.run({});
  for (const RankedTurn& rated : searcher.ranked_turns(settings.turns_listed)) {
    found.best.push_back(
        {searcher.variation(rated.turn), (1.0 + rated.shown_value) / 2, rated.visits});
  }
  found.white_win_chance = chance_of(game.mover(), found.best.front().win_chance);
  return found;
}

}  // namespace

std::vector<PositionAnalysis> analyse_game(const AnyGame& game, const Evaluator& evaluator,
                                           const AnalysisSettings& settings) {
  const auto searcher = Searchers().make(0);
  AnyGame so_far(game.rules(), game.position(0));
  std::vector analyses{analyse_position(so_far, *searcher, evaluator, settings)};
  for (const StackTurn& turn : game.turns()) {
    const StackPosition before = so_far.position();
    so_far.play(turn);
    PositionAnalysis next = analyse_position(so_far, *searcher, evaluator, settings);
    PositionAnalysis& here = analyses.back();
    if (!are_mirror_images(play(before, here.best.front().variation.front()), so_far.position())) {
      here.chance_lost = std::max(
          0.0, here.best.front().win_chance - chance_of(before.mover, next.white_win_chance));
      here.verdict = static_cast<Grade>(std::ranges::count_if(
          kGradeLosses, [&](double loss) { return here.chance_lost >= loss; }));
    }
    analyses.push_back(std::move(next));
  }
  return analyses;
}

}  // namespace gipfel
