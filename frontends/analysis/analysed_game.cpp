#include "frontends/analysis/analysed_game.h"

#include <algorithm>

#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "frontends/play/board_picture.h"

namespace gipfel {
namespace {

constexpr size_t kVariationShown = 6;

std::string side_name(Colour side) { return to_lower(colour_name(side)); }

void print_turns(const AnyGame& game, const std::vector<PositionAnalysis>& analyses,
                 std::ostream& output) {
  const auto played = turn_texts(game.position(0), game.turns());
  const size_t width = std::max<size_t>(6, std::ranges::max(played, {}, &std::string::size).size());
  ByColour<std::array<int, kVerdictNames.size()>> counts;
  output << fmt::format("Turn         {:<{}}  White's chance after it\n", "Played", width);
  for (size_t i = 0; i < played.size(); ++i) {
    const StackPosition position = game.position(i);
    const auto verdict = static_cast<size_t>(analyses[i].verdict);
    ++counts[position.mover][verdict];
    output << fmt::format("{:4}  {}  {:<{}}  {:3.0f}%", i + 1, colour_name(position.mover),
                          played[i], width, 100 * analyses[i + 1].white_win_chance);
    if (verdict > 0) {
      output << fmt::format("  {}, {:.0f} points; {} was better", kVerdictNames[verdict],
                            100 * analyses[i].chance_lost,
                            turn_text(position, analyses[i].best.front().variation.front()));
    }
    output << '\n';
  }
  output << "\n       Inaccuracies  Mistakes  Blunders\n";
  for (const Colour side : kColours)
    output << fmt::format("{}  {:12}  {:8}  {:8}\n", colour_name(side), counts[side][1],
                          counts[side][2], counts[side][3]);
  output << '\n';
}

void print_position(const AnyGame& game, const PositionAnalysis& analysis, std::ostream& output) {
  output << board_picture(game.position(), game.rules()) << '\n'
         << position_text(game.position()) << '\n';
  if (const auto won = game.winner()) {
    output << colour_name(*won) << " has won.\n";
    return;
  }
  output << colour_name(game.mover())
         << " to move. The best turns, with that side's chance of winning:\n";
  for (const RatedTurn& turn : analysis.best) {
    const auto shown =
        std::span(turn.variation).first(std::min(turn.variation.size(), kVariationShown));
    output << fmt::format("{:5.1f}%  {}\n", 100 * turn.win_chance,
                          join(turn_texts(game.position(), shown), " "));
  }
}

}  // namespace

std::vector<PlayerTally> tally_players(std::span<const AnalysedGame> games) {
  std::vector<PlayerTally> tallies;
  for (const AnalysedGame& analysed : games) {
    const AnyGame& game = analysed.record.game;
    for (const Colour side : kColours) {
      auto tally = std::ranges::find(tallies, analysed.player(side), &PlayerTally::name);
      if (tally == tallies.end()) tally = tallies.insert(tally, {analysed.player(side)});
      ++tally->games;
      tally->wins += analysed.record.winner() == side ? 1 : 0;
      for (size_t i = 0; i < game.length(); ++i) {
        if (game.mover(i) != side) continue;
        ++tally->verdicts[static_cast<size_t>(analysed.positions[i].verdict)];
        tally->chance_lost += analysed.positions[i].chance_lost;
      }
    }
  }
  return tallies;
}

Json analysis_json(const AnalysedGame& analysed) {
  const Record& record = analysed.record;
  const std::vector<PositionAnalysis>& analyses = analysed.positions;
  const AnyGame& game = record.game;
  Json positions = Json::array();
  Json mistakes = Json::array();
  for (size_t i = 0; i < analyses.size(); ++i) {
    const StackPosition position = game.position(i);
    Json entry{{"turn", i + 1},
               {"position", position_text(position)},
               {"mover", side_name(position.mover)},
               {"white_win_chance", analyses[i].white_win_chance},
               {"best", Json::array()},
               {"played", nullptr}};
    for (const RatedTurn& turn : analyses[i].best) {
      const auto texts = turn_texts(position, turn.variation);
      entry["best"].push_back({{"turn", texts.front()},
                               {"win_chance", turn.win_chance},
                               {"visits", turn.visits},
                               {"variation", texts}});
    }
    if (i < game.length()) {
      entry.update(Json{{"played", turn_text(position, game.turn(i))},
                        {"chance_lost", analyses[i].chance_lost},
                        {"verdict", kVerdictNames[static_cast<size_t>(analyses[i].verdict)]}});
    }
    if (analyses[i].verdict != Grade::kSound) {
      mistakes.push_back({{"turn", i + 1},
                          {"mover", entry["mover"]},
                          {"played", entry["played"]},
                          {"verdict", entry["verdict"]},
                          {"chance_lost", entry["chance_lost"]},
                          {"better", entry["best"][0]["turn"]}});
    }
    positions.push_back(entry);
  }
  const auto won = record.winner();
  return {{"format", "gipfel-analysis"},
          {"version", kAnalysisVersion},
          {"source", analysed.place},
          {"rules", rules_text(game.rules())},
          {"white", record.players[Colour::kWhite]},
          {"black", record.players[Colour::kBlack]},
          {"swapped", record.swapped},
          {"winner", won ? Json(side_name(*won)) : Json()},
          {"result", record.result_text()},
          {"positions", positions},
          {"mistakes", mistakes},
          {"notes", analysed.notes}};
}

void print_analysis(const AnalysedGame& analysed, std::ostream& output) {
  const Record& record = analysed.record;
  for (const std::string& note : analysed.notes) output << printable(note) << '\n';
  if (!analysed.notes.empty()) output << '\n';
  if (record.game.length() > 0) print_turns(record.game, analysed.positions, output);
  print_position(record.game, analysed.positions.back(), output);
  if (record.awarded) output << printable(record.result_text()) << ".\n";
}

void print_overview(std::span<const AnalysedGame> games, std::ostream& output) {
  for (const AnalysedGame& game : games) {
    output << printable(fmt::format("{}: {}, {} turns, {}", game.place, game.title(),
                                    game.record.game.length(), game.record.result_text()))
           << '\n';
  }
  output << "\nGames  Wins  Inaccuracies  Mistakes  Blunders  Points lost a turn\n";
  for (const PlayerTally& tally : tally_players(games)) {
    output << fmt::format("{:5}  {:4}  {:12}  {:8}  {:8}  {:18.1f}  {}\n", tally.games, tally.wins,
                          tally.verdicts[1], tally.verdicts[2], tally.verdicts[3],
                          100 * tally.mean_loss(), printable(tally.name));
  }
}

}  // namespace gipfel
