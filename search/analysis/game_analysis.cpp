#include "search/analysis/game_analysis.h"

namespace gipfel {
namespace {

PositionAnalysis analyse_position(const AnyGame& game, Searcher& searcher,
                                  const SearchRequest& request, size_t turns_listed,
                                  const std::function<bool()>& should_stop) {
  PositionAnalysis found;
  if (const auto won = game.winner()) {
    found.white_win_chance = won == Colour::kWhite ? 1 : 0;
    return found;
  }
  searcher.start(game, request);
  searcher.run({should_stop});
  for (const RankedTurn& rated : searcher.ranked_turns(turns_listed)) {
    found.best.push_back(
        {searcher.variation(rated.turn), (1.0 + rated.shown_value) / 2, rated.visits});
  }
  const double chance = found.best.front().win_chance;
  found.white_win_chance = game.mover() == Colour::kWhite ? chance : 1 - chance;
  return found;
}

}  // namespace

std::vector<PositionAnalysis> analyse_game(const AnyGame& game, Searcher& searcher,
                                           const SearchRequest& request, size_t turns_listed,
                                           const std::function<bool()>& should_stop) {
  std::vector<PositionAnalysis> analyses;
  AnyGame so_far(game.rules(), game.position(0));
  for (size_t i = 0; i <= game.length(); ++i) {
    if (i > 0) so_far.play(game.turn(i - 1));
    PositionAnalysis next = analyse_position(so_far, searcher, request, turns_listed, should_stop);
    if (should_stop && should_stop()) break;
    if (i > 0) {
      PositionAnalysis& before = analyses.back();
      before.review =
          review_turn(game.rules(), game.position(i - 1), game.turn(i - 1), before.best.front(),
                      next.best.empty() ? RatedTurn() : next.best.front());
    }
    analyses.push_back(std::move(next));
  }
  return analyses;
}

}  // namespace gipfel
