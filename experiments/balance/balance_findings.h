#pragma once

#include "experiments/balance/balance_row.h"

namespace gipfel {

// Of the rows that have games. Those of one variant come together, in the order of the players.
BalanceFindings balance_findings(const BalanceSettings& settings, std::span<const BalanceRow> rows);

}  // namespace gipfel
