#include "frontends/analysis/analysed_game.h"

#include <algorithm>
#include <map>

#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "frontends/play/board_picture.h"
#include "search/analysis/analysis_json.h"

namespace gipfel {
namespace {

constexpr size_t kVariationShown = 6;

void print_explanation(const StackPosition& position, const TurnReview& review,
                       std::ostream& output) {
  const auto better = turn_texts(position, review.better_line);
  output << fmt::format("  {}, {:.0f} points; {} was better\n", review.verdict_name(),
                        100 * review.chance_lost, better.front())
         << fmt::format("{:13}It {}.\n", "", review.explanation)
         << fmt::format("{:13}Refutation:  {}\n", "",
                        join(turn_texts(position, review.refutation), " "))
         << fmt::format("{:13}Better line: {}", "", join(better, " "));
}

void print_turns(const AnyGame& game, const std::vector<PositionAnalysis>& analyses,
                 std::ostream& output) {
  const auto played = turn_texts(game.position(0), game.turns());
  const size_t width = std::max<size_t>(6, std::ranges::max(played, {}, &std::string::size).size());
  ByColour<std::array<int, kVerdictNames.size()>> counts;
  output << fmt::format("Turn         {:<{}}  White's chance after it\n", "Played", width);
  for (size_t i = 0; i < played.size(); ++i) {
    const StackPosition position = game.position(i);
    const auto verdict = static_cast<size_t>(analyses[i].review.verdict);
    ++counts[position.mover][verdict];
    output << fmt::format("{:4}  {}  {:<{}}  {:3.0f}%", i + 1, colour_name(position.mover),
                          played[i], width, 100 * analyses[i + 1].white_win_chance);
    if (verdict > 0) print_explanation(position, analyses[i].review, output);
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
  std::map<std::string, size_t> places;
  for (const AnalysedGame& analysed : games) {
    for (const Colour side : kColours) {
      const auto [place, is_new] = places.try_emplace(analysed.player(side), tallies.size());
      if (is_new) tallies.push_back({place->first});
      PlayerTally& tally = tallies[place->second];
      ++tally.games;
      tally.wins += analysed.record.winner() == side ? 1 : 0;
      for (size_t i = 0; i < analysed.record.game.length(); ++i) {
        if (analysed.record.player_of(i) != side) continue;
        const TurnReview& review = analysed.positions[i].review;
        ++tally.verdicts[static_cast<size_t>(review.verdict)];
        tally.chance_lost += review.chance_lost;
      }
    }
  }
  return tallies;
}

Json analysis_json(const AnalysedGame& analysed) {
  const Record& record = analysed.record;
  const auto won = record.winner();
  Json json{{"format", "gipfel-analysis"},
            {"version", kAnalysisVersion},
            {"source", analysed.place},
            {"rules", rules_text(record.game.rules())},
            {"white", record.players[Colour::kWhite]},
            {"black", record.players[Colour::kBlack]},
            {"swapped", record.swapped},
            {"winner", won ? Json(to_lower(colour_name(*won))) : Json()},
            {"result", record.result_text()}};
  json.update(analysis_json(record.game, analysed.positions));
  json["notes"] = analysed.notes;
  return json;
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
