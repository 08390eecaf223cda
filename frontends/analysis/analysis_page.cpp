#include <algorithm>
#include <map>

#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "frontends/analysis/analysed_game.h"
#include "frontends/analysis/game_link.h"
#include "harness/report/html/page.h"

namespace gipfel {
namespace {

constexpr size_t kFlawsForGame = 4;
constexpr size_t kTurnsForPlayer = 5;
// Whole lines take about 200 kB a game, so a page on more games draws only their first turns.
constexpr size_t kMostGamesWithLines = 50;

constexpr auto kKey =
    "On the boards, a red ring marks a captured piece, and a blue ring the taker's own. "
    "In a turn, x takes, * is a captured piece, G a GIPF piece, and T, Z, D, Y or P a piece with "
    "that potential; > uses a potential, + is an extra push, and +0 declines it.";

struct Flaw {
  const AnalysedGame* game;
  size_t number;  // the game's number
  size_t turn;

  const TurnReview& review() const { return game->positions[turn].review; }
  StackPosition position() const { return game->record.game.position(turn); }
  std::string played() const { return turn_text(position(), review().refutation.front()); }
  std::string better() const { return turn_text(position(), review().better_line.front()); }
  std::string player() const { return game->player(game->record.player_of(turn)); }
};

// Returns the games' flaws, the worst first.
std::vector<Flaw> flaws_of(std::span<const AnalysedGame> games) {
  std::vector<Flaw> flaws;
  for (size_t number = 0; const AnalysedGame& game : games) {
    ++number;
    for (size_t turn = 0; turn < game.positions.size(); ++turn) {
      if (game.positions[turn].review.verdict != Grade::kSound)
        flaws.push_back({&game, number, turn});
    }
  }
  std::ranges::stable_sort(flaws, std::greater(),
                           [](const Flaw& flaw) { return flaw.review().chance_lost; });
  return flaws;
}

BoardLines lines_of(const Flaw& flaw, const std::string& site, bool draws_whole_lines) {
  constexpr int kRed = 1;
  constexpr int kGreen = 2;
  const TurnReview& review = flaw.review();
  const StackPosition position = flaw.position();
  const auto line = [&](const char* title, const std::vector<StackTurn>& turns, int colour) {
    if (draws_whole_lines) return BoardLine{title, turns, colour};
    return BoardLine{fmt::format("{}: {}", title, join(turn_texts(position, turns), " ")),
                     {turns.front()},
                     colour};
  };
  const double best = flaw.game->positions[flaw.turn].best.front().win_chance;
  return {
      .title =
          fmt::format("Turn {}: {} by {}", flaw.turn + 1, review.verdict_name(), flaw.player()),
      .text = fmt::format("{} {}. {}'s chance of winning falls from {:.0f}% to {:.0f}%. Reserves: "
                          "White {}, Black {}.",
                          flaw.played(), review.explanation, colour_name(position.mover),
                          100 * best, 100 * (best - review.chance_lost),
                          position.reserve[Colour::kWhite], position.reserve[Colour::kBlack]),
      .position = position,
      .turn_number = flaw.turn + 1,
      .lines = {line("Refutation", review.refutation, kRed),
                line("Better line", review.better_line, kGreen)},
      .link = {"Open this turn on the web page", game_link(site, flaw.game->record, flaw.turn)}};
}

Page section_of(const AnalysedGame& game, size_t number, const std::string& site,
                bool draws_whole_lines) {
  const AnyGame& played = game.record.game;
  Page section{
      .title = fmt::format("{}. {}", number, game.title()),
      .subtitle = fmt::format("{} · {} · {} turns · {}", game.place, rules_text(played.rules()),
                              played.length(), game.record.result_text()),
      .link = {"Open this game on the web page", game_link(site, game.record, 0)},
      .warnings = game.notes};
  Series chances;
  for (const PositionAnalysis& position : game.positions) {
    chances.points.push_back(
        {static_cast<double>(chances.points.size()), 100 * position.white_win_chance});
  }
  section.charts.push_back({"White's chance of winning",
                            "Turns played",
                            "Percent",
                            "",
                            {chances},
                            {{"", 0}, {"even", 50}, {"", 100}}});
  for (const Flaw& flaw : flaws_of({&game, 1})) {
    if (section.lines.size() == kFlawsForGame) break;
    section.lines.push_back(lines_of(flaw, site, draws_whole_lines));
  }
  return section;
}

}  // namespace

std::string analysis_html(std::span<const AnalysedGame> games,
                          const std::vector<std::string>& warnings, const std::string& site) {
  Page page{
      .title = fmt::format("Analysis of {} game{}", games.size(), games.size() == 1 ? "" : "s"),
      .subtitle = fmt::format(
          "An inaccuracy loses {:.0f} points of the chance of winning, a mistake {:.0f}, and a "
          "blunder {:.0f}. {}",
          100 * kGradeLosses[0], 100 * kGradeLosses[1], 100 * kGradeLosses[2], kKey),
      .warnings = warnings};
  Table players{"Players",
                {"Player", "Games", "Wins", "Turns", "Inaccuracies", "Mistakes", "Blunders",
                 "Points lost a turn"}};
  Table worst{"Each player's worst turns",
              {"Player", "Game", "Turn", "Played", "Better", "Points lost", "Why"}};
  std::map<std::string, std::vector<Flaw>> worst_flaws;
  for (const Flaw& flaw : flaws_of(games)) {
    std::vector<Flaw>& own = worst_flaws[flaw.player()];
    if (own.size() < kTurnsForPlayer) own.push_back(flaw);
  }
  for (const PlayerTally& tally : tally_players(games)) {
    auto& row = players.rows.emplace_back(1, tally.name);
    for (const int count : {tally.games, tally.wins, tally.turns(), tally.verdicts[1],
                            tally.verdicts[2], tally.verdicts[3]})
      row.push_back(std::to_string(count));
    row.push_back(fmt::format("{:.1f}", 100 * tally.mean_loss()));
    for (const Flaw& flaw : worst_flaws[tally.name]) {
      worst.rows.push_back({tally.name, std::to_string(flaw.number), std::to_string(flaw.turn + 1),
                            flaw.played(), flaw.better(),
                            fmt::format("{:.0f}", 100 * flaw.review().chance_lost),
                            flaw.review().explanation});
    }
  }
  page.tables = {players, worst};
  for (const AnalysedGame& game : games) {
    page.sections.push_back(
        section_of(game, page.sections.size() + 1, site, games.size() <= kMostGamesWithLines));
  }
  return render_html(page);
}

}  // namespace gipfel
