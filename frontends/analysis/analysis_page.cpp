#include <algorithm>

#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "frontends/analysis/analysed_game.h"
#include "harness/report/html/page.h"

namespace gipfel {
namespace {

constexpr size_t kBoardsForGame = 4;
constexpr size_t kTurnsForPlayer = 5;

struct Flaw {
  const AnalysedGame* game;
  size_t number;  // the game's number
  size_t turn;

  const PositionAnalysis& analysis() const { return game->positions[turn]; }
  StackPosition position() const { return game->record.game.position(turn); }
  StackTurn played() const { return game->record.game.turn(turn); }
  StackTurn better() const { return analysis().best.front().variation.front(); }
  std::string player() const { return game->player(position().mover); }
  std::string verdict() const { return kVerdictNames[static_cast<size_t>(analysis().verdict)]; }
};

// Returns the games' flaws, the worst first.
std::vector<Flaw> flaws_of(std::span<const AnalysedGame> games) {
  std::vector<Flaw> flaws;
  for (size_t number = 0; const AnalysedGame& game : games) {
    ++number;
    for (size_t turn = 0; turn < game.positions.size(); ++turn) {
      if (game.positions[turn].verdict != Grade::kSound) flaws.push_back({&game, number, turn});
    }
  }
  std::ranges::stable_sort(flaws, std::greater(),
                           [](const Flaw& flaw) { return flaw.analysis().chance_lost; });
  return flaws;
}

BoardFigure board_of(const Flaw& flaw) {
  const double best = flaw.analysis().best.front().win_chance;
  BoardFigure figure{
      fmt::format("Turn {}: {} by {}", flaw.turn + 1, flaw.verdict(), flaw.player()),
      fmt::format("{} to move, with that side's chance of winning. Reserves: White {}, Black {}.",
                  colour_name(flaw.position().mover), flaw.position().reserve[Colour::kWhite],
                  flaw.position().reserve[Colour::kBlack]),
      flaw.position()};
  const auto add = [&](const char* label, const StackTurn& turn, double chance) {
    const auto text =
        fmt::format("{}: {}, {:.0f}%", label, turn_text(flaw.position(), turn), 100 * chance);
    if (!turn.steps().empty()) {
      figure.arrows.push_back(arrow_of(turn.move(), 0.3, text));
    } else {
      figure.note += " " + text + ".";
    }
  };
  add("Better", flaw.better(), best);
  add("Played", flaw.played(), best - flaw.analysis().chance_lost);
  return figure;
}

Page section_of(const AnalysedGame& game, size_t number) {
  const AnyGame& played = game.record.game;
  Page section{
      .title = fmt::format("{}. {}", number, game.title()),
      .subtitle = fmt::format("{} · {} · {} turns · {}", game.place, rules_text(played.rules()),
                              played.length(), game.record.result_text()),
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
    if (section.boards.size() < kBoardsForGame) section.boards.push_back(board_of(flaw));
  }
  return section;
}

}  // namespace

std::string analysis_html(std::span<const AnalysedGame> games,
                          const std::vector<std::string>& warnings) {
  Page page{
      .title = fmt::format("Analysis of {} game{}", games.size(), games.size() == 1 ? "" : "s"),
      .subtitle =
          "An inaccuracy loses 6 points of the chance of winning, a mistake 12, and "
          "a blunder 25.",
      .warnings = warnings};
  Table players{"Players",
                {"Player", "Games", "Wins", "Turns", "Inaccuracies", "Mistakes", "Blunders",
                 "Points lost a turn"}};
  Table worst{"Each player's worst turns",
              {"Player", "Game", "Turn", "Played", "Better", "Points lost"}};
  const auto flaws = flaws_of(games);
  for (const PlayerTally& tally : tally_players(games)) {
    auto& row = players.rows.emplace_back(1, tally.name);
    for (const int count : {tally.games, tally.wins, tally.turns(), tally.verdicts[1],
                            tally.verdicts[2], tally.verdicts[3]})
      row.push_back(std::to_string(count));
    row.push_back(fmt::format("{:.1f}", 100 * tally.mean_loss()));
    const size_t most = worst.rows.size() + kTurnsForPlayer;
    for (const Flaw& flaw : flaws) {
      if (worst.rows.size() == most) break;
      if (flaw.player() != tally.name) continue;
      worst.rows.push_back({tally.name, std::to_string(flaw.number), std::to_string(flaw.turn + 1),
                            turn_text(flaw.position(), flaw.played()),
                            turn_text(flaw.position(), flaw.better()),
                            fmt::format("{:.0f}", 100 * flaw.analysis().chance_lost)});
    }
  }
  page.tables = {players, worst};
  for (const AnalysedGame& game : games)
    page.sections.push_back(section_of(game, page.sections.size() + 1));
  return render_html(page);
}

}  // namespace gipfel
