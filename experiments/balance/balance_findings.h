#pragma once

#include "experiments/balance/balance_row.h"

namespace gipfel {

// Returns the findings of the rows that have games. `rows` are ordered by variant, then by player.
BalanceFindings balance_findings(const BalanceSettings& settings, std::span<const BalanceRow> rows);

}  // namespace gipfel
