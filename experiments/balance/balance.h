#pragma once

#include "arena/tally.h"
#include "harness/experiment.h"
#include "harness/report/html/page.h"
#include "stats/proportion.h"

namespace gipfel {

Kind balance_kind();

// A ratio is null where there is nothing to divide by.
using Ratio = std::optional<double>;

struct WinRate {
  int64_t games = 0;
  Ratio white_win_rate;
  double low = 0;
  double high = 0;

  // Returns a text such as `52.3% (51.9% to 52.7%)`, with no more digits than the interval
  // supports.
  std::string text() const;
};
GIPFEL_JSON(WinRate, games, white_win_rate, low, high)

struct GameLengths {
  double mean = 0;
  size_t tenth = 0;
  size_t median = 0;
  size_t ninth_tenth = 0;
};
GIPFEL_JSON(GameLengths, mean, tenth, median, ninth_tenth)

struct EndingShares {
  double no_pieces = 0;
  double last_gipf = 0;
  double captures = 0;
  double full_board = 0;
  double unfinished = 0;
};
GIPFEL_JSON(EndingShares, no_pieces, last_gipf, captures, full_board, unfinished)

struct MeanCaptures {
  double white = 0;
  double black = 0;
};
GIPFEL_JSON(MeanCaptures, white, black)

struct Comebacks {
  Ratio from_behind;
  Ratio mean_deficit;
  Ratio against_the_odds;
};
GIPFEL_JSON(Comebacks, from_behind, mean_deficit, against_the_odds)

struct VarietyEffect {
  size_t most_departures_of_few = 0;  // a released key: the most sampled moves that count as few
  WinRate few;
  WinRate many;
  Estimate few_less_many;
};
GIPFEL_JSON(VarietyEffect, most_departures_of_few, few, many, few_less_many)

struct SkillResult {
  std::string stronger;
  std::string weaker;
  int64_t games = 0;
  Estimate score;
};
GIPFEL_JSON(SkillResult, stronger, weaker, games, score)

struct FirstTurnResult {
  std::string turn;
  std::vector<std::string> same_as;
  double share = 0;
  Inline<WinRate> rate;
};
GIPFEL_JSON(FirstTurnResult, turn, same_as, share, rate)

struct GipfsResult {
  std::string side;
  size_t entered = 0;
  Inline<WinRate> rate;
};
GIPFEL_JSON(GipfsResult, side, entered, rate)

// What became of both sides' potentials of one kind. Shares are of the number in hand at the start.
struct PotentialResult {
  std::string kind;
  double entered_share = 0;
  double used_share = 0;  // for TAMSK, on an extra push that was made
  Ratio declined_share;   // for TAMSK only
  double entered_per_game = 0;
  double used_per_game = 0;
  Ratio declined_per_game;
};
GIPFEL_JSON(PotentialResult, kind, entered_share, used_share, declined_share, entered_per_game,
            used_per_game, declined_per_game)

// How few lines of play the games begin with, even if they all end differently.
struct OpeningSpread {
  size_t turns = 0;   // in a line; lines that reach one position or its mirror image count as one
  int64_t games = 0;  // the first of the row's
  int64_t lines_in_half_of_games = 0;
  double commonest_share = 0;
};
GIPFEL_JSON(OpeningSpread, turns, games, lines_in_half_of_games, commonest_share)

struct StrengthResult {
  double search_factor = 1;  // a multiple of the search that was asked for
  Inline<WinRate> rate;
};
GIPFEL_JSON(StrengthResult, search_factor, rate)

struct ModelResult {
  std::string model;
  Inline<WinRate> rate;
  std::vector<StrengthResult> strengths;
};
GIPFEL_JSON(ModelResult, model, rate, strengths)

// The intervals in each of the two lists hold together.
struct PanelResult {
  std::vector<ModelResult> models;
  std::vector<StrengthResult> strengths;
};
GIPFEL_JSON(PanelResult, models, strengths)

GIPFEL_JSON(Proportion, share, trials)

struct CompetenceCheck {
  int64_t positions = 0;  // that each model had trained on by stages
  int classic_depth = 0;
  MatchScore against_classic;
  IfAny<Proportion> white_wins;
  // These are changes in White's win rate.
  IfAny<Estimate> moved_by_search;
  IfAny<Estimate> moved_by_training;
};
GIPFEL_JSON(CompetenceCheck, positions, classic_depth, against_classic, white_wins, moved_by_search,
            moved_by_training)

struct Competence {
  bool adapted = false;
  std::vector<CompetenceCheck> checks;
  std::string shortfall;  // in the last check; it is empty if the models have passed
  std::string remedy;     // a value for `--set` that would train them longer
};
GIPFEL_JSON(Competence, adapted, checks, shortfall, remedy)

// The answer to whether the rules are fair.
struct Verdict {
  std::string verdict;  // one of those in verdict.h
  double margin = 0;
  // About how many more games would settle it. This is set only with `too few games`, and only if
  // more games would help.
  std::optional<int64_t> more_games;
};
GIPFEL_JSON(Verdict, verdict, margin, more_games)

// One variant at one strength. It has at least one game. Under the pie rule, its rates and Elo are
// the opener's, except in `gipfs_entered`.
struct RowResult {
  std::string variant;
  std::string rules;
  std::string player;
  Inline<WinRate> rate;
  int64_t white_wins = 0;
  int64_t black_wins = 0;
  int64_t unfinished = 0;
  Estimate white_elo;
  GameLengths turns;
  EndingShares endings;
  MeanCaptures captures;
  Ratio branching;
  Comebacks comebacks;
  double distinct_share = 0;
  std::optional<VarietyEffect> variety_effect;
  std::vector<SkillResult> skill_trace;
  std::vector<FirstTurnResult> first_turns;
  std::vector<std::string> first_turns_closest_to_even;
  std::vector<GipfsResult> gipfs_entered;
  IfAny<std::vector<PotentialResult>> potentials;
  std::vector<std::string> warnings;
  IfAny<Estimate> difference_from_first;
  IfAny<double> swap_share;  // under the pie rule
  Verdict fairness;
  int first_turn_comparisons = 0;  // how many of their intervals hold together
  IfAny<OpeningSpread> openings;
  IfAny<PanelResult> panel;
  IfAny<Competence> competence;
  IfAny<std::string> needs_more_of;  // `models` or `openings`, if more games would narrow little

  // Returns a text such as `White wins 52.3% (51.9% to 52.7%)`.
  std::string rate_text() const;
};
GIPFEL_JSON(RowResult, variant, rules, player, rate, white_wins, black_wins, unfinished, white_elo,
            turns, endings, captures, branching, comebacks, distinct_share, variety_effect,
            skill_trace, first_turns, first_turns_closest_to_even, gipfs_entered, potentials,
            warnings, difference_from_first, swap_share, fairness, first_turn_comparisons, openings,
            panel, competence, needs_more_of)

struct BalanceResult {
  std::vector<RowResult> rows;
  int comparisons = 0;
  std::string variety;
};
GIPFEL_JSON(BalanceResult, rows, comparisons, variety)

struct BalanceTiming {
  IfAny<double> simulations_per_second;
};
GIPFEL_JSON(BalanceTiming, simulations_per_second)

// Returns a table with a row for each object. Nested keys are joined by `_`, and lists of texts by
// `; `.
std::string csv_table(const std::vector<Json>& objects);

// Returns a row of a chart of rates, with a mark for each of a panel's models.
IntervalRow interval_row(const std::string& label, const WinRate& rate, int colour,
                         const std::optional<PanelResult>& panel = {});
// Draws how the row's rate varies with the player, and the checks of its models.
void draw_players(Report& report, const std::string& name, const RowResult& row);

struct BalanceFindings : FindingsOf<BalanceResult, BalanceTiming> {
  bool has_potentials() const;
  std::map<std::string, std::string> files() const override;
  void draw(Report& report) const override;
};

}  // namespace gipfel
