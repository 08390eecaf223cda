#pragma once

#include <ostream>

#include "base/json.h"
#include "core/records/record.h"
#include "search/analysis/game_analysis.h"

// This file holds the results of `gipfel analyze`, and the ways to show them.
namespace gipfel {

inline constexpr int kAnalysisVersion = 1;

struct AnalysedGame {
  std::string place;
  Record record;
  std::vector<std::string> notes;
  std::vector<PositionAnalysis> positions;

  // Returns the player's name in the record, or else their colour.
  std::string player(Colour side) const {
    return record.players[side].empty() ? std::string(colour_name(side)) : record.players[side];
  }
  std::string title() const {
    return fmt::format("{} against {}", player(Colour::kWhite), player(Colour::kBlack));
  }
};

// A tally sums up one player's turns over some games.
struct PlayerTally {
  std::string name;
  int games = 0;
  int wins = 0;
  std::array<int, kVerdictNames.size()> verdicts{};
  double chance_lost = 0;

  int turns() const { return verdicts[0] + verdicts[1] + verdicts[2] + verdicts[3]; }
  double mean_loss() const { return chance_lost / std::max(turns(), 1); }
};
// Returns the players in the order in which they first play.
std::vector<PlayerTally> tally_players(std::span<const AnalysedGame> games);

Json analysis_json(const AnalysedGame& analysed);
void print_analysis(const AnalysedGame& analysed, std::ostream& output);
// Prints each game's result, and each player's tally.
void print_overview(std::span<const AnalysedGame> games, std::ostream& output);
// Each game links to the web page at `site`.
std::string analysis_html(std::span<const AnalysedGame> games,
                          const std::vector<std::string>& warnings, const std::string& site);

}  // namespace gipfel
