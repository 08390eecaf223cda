#pragma once

#include <span>

#include "experiments/balance/balance.h"
#include "experiments/balance/balance_settings.h"
#include "experiments/balance/balance_tally.h"

// The verdicts of `balance` and `solve`.
namespace gipfel {

Verdict verdict_of(const BalanceTally& tally, double margin);

// Returns a text such as `2 points`, for 0.02.
std::string points_text(double share);
// Returns a text such as `fair to within 2 points`.
std::string verdict_label(const Verdict& verdict);
// Returns the verdict with its figures, such as `unfair by 6.5 points (...): White wins ...`.
std::string judgement(const RowResult& row);

// Returns sentences, each after a space, that say who played these rows' games, what was forced or
// random in them, and whether sampling may have moved their rates.
std::string conditions_text(const StudySettings& settings, const std::string& players,
                            std::span<const RowResult> rows);

}  // namespace gipfel
