#include "experiments/book/line_games.h"

#include "arena/shuffled.h"
#include "stats/proportion.h"

namespace gipfel {

void LineGames::play(const RunContext& run, const Rules& rules, const Contender& player,
                     const Series& series, const std::function<void()>& after_game) {
  if (series.lines == 0 || played >= series.games) return;
  counts.resize(series.counts_each ? series.lines : 1);
  const auto line_of = [&](uint64_t game) { return shuffled(series.lines, series.seed, game); };
  const auto plan = [&](uint64_t game) {
    GamePlan planned{.rules = rules,
                     .sides = {{&player, &player}},
                     .seed = derive_seed(series.seed, game),
                     .opening = series.opening(line_of(game))};
    planned.varied_turns = static_cast<int>(planned.opening.size()) + kUsualVariedTurns;
    return planned;
  };
  const auto finish = [&](PlayedGame&& result) {
    ++played;
    const size_t line = line_of(result.index);
    uint64_t hash = scramble(line);
    for (size_t turn = 0; turn <= result.game.length(); ++turn)
      hash = scramble(hash + result.game.position(turn).hash());
    if (!seen.contains(hash)) {
      if (seen.size() < Tally::kMostSeen) seen.insert(hash);
      Count& count = counts[series.counts_each ? line : 0];
      const auto won = result.game.winner();
      ++count.games;
      count.half_points += !won ? 1 : (*won == Colour::kWhite ? 2 : 0);
    }
    after_game();
    return true;
  };
  run_games({played, series.games - played, player.games_in_flight(), false, plan, finish,
             [&] { return run.stop.load(); }, run.cluster});
}

MeasuredRate LineGames::rate(size_t count) const {
  if (count >= counts.size() || counts[count].games == 0) return {};
  const auto games = static_cast<double>(counts[count].games);
  const double share = static_cast<double>(counts[count].half_points) / 2 / games;
  return {counts[count].games, wilson_interval({share, games})};
}

}  // namespace gipfel
