#pragma once

#include "experiments/balance/balance_row.h"
#include "experiments/run/run.h"

namespace gipfel {

// Of the rows that have games. Those of one variant come together, in the order of the players.
Findings balance_findings(const BalanceSettings& settings, std::span<const BalanceRow> rows);

// Writes balance.csv, first_turns.csv, gipfs_entered.csv and skill_trace.csv.
void write_balance_tables(const Path& folder, Findings& findings);

// Such as `52.3% (51.9% to 52.7%)`, with no more digits than the interval supports.
std::string rate_text(const Json& rate);

}  // namespace gipfel
