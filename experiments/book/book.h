#pragma once

#include "arena/tally.h"
#include "harness/experiment.h"

namespace gipfel {

Kind book_kind();

// White's share of the points in the distinct games from some lines.
struct MeasuredRate {
  int64_t games = 0;
  IfAny<Estimate> white_rate;
};
GIPFEL_JSON(MeasuredRate, games, white_rate)

struct TreeLine {
  size_t parent = 0;  // its place in the tree's list; the start comes first
  std::string turn;
  double value = 0;  // White's expected score
  Inline<MeasuredRate> measured;
};
GIPFEL_JSON(TreeLine, parent, turn, value, measured)

struct BookResult {
  std::string rules;
  size_t positions = 0;
  int64_t merged = 0;
  int depth = 0;
  size_t lines = 0;
  size_t even_lines = 0;
  double margin = 0;
  MeasuredRate even_games;
  std::vector<std::string> first_turns;  // the best first
  std::vector<std::string> main_line;
  std::vector<TreeLine> tree;
};
GIPFEL_JSON(BookResult, rules, positions, merged, depth, lines, even_lines, margin, even_games,
            first_turns, main_line, tree)

struct BookFindings : FindingsOf<BookResult> {
  // These are the keys of the book's two players in `descriptions`.
  static constexpr auto kSearcher = "search";
  static constexpr auto kGamePlayer = "games";

  std::map<std::string, std::string> files() const override;
  void draw(Report& report) const override;
  // Returns the run's answer, made from the result.
  std::string summary_text() const;

  std::string book;
};

}  // namespace gipfel
