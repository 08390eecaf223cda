#pragma once

#include "experiments/balance/balance.h"
#include "experiments/balance/balance_tally.h"

// The verdicts of `balance` and `solve`.
namespace gipfel {

namespace verdicts {
inline constexpr std::string_view kFair = "fair";
inline constexpr std::string_view kUnfair = "unfair";
inline constexpr std::string_view kTooFewGames = "too few games";
inline constexpr std::string_view kDependsOnPlayer = "depends on the player";
inline constexpr std::string_view kNoCompetentPlayer = "no competent player";
}  // namespace verdicts

// `row` must have its `panel` and `competence` already.
Verdict verdict_of(const RowResult& row, const BalanceTally& tally, double margin);

// Returns a text such as `2 points`, for 0.02.
std::string points_text(double share);
// Returns a text such as `fair to within 2 points`, for a table.
std::string verdict_label(const Verdict& verdict);
// Returns a text such as `is unfair in White's favour`, which follows a variant's name.
std::string verdict_clause(const RowResult& row);
// Returns a sentence on what the verdict rests on, or on what would settle it. It may be empty.
std::string verdict_follow_up(const RowResult& row);

}  // namespace gipfel
