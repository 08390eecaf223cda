#pragma once

#include "experiments/balance/balance.h"
#include "experiments/balance/balance_settings.h"
#include "experiments/balance/balance_tally.h"

namespace gipfel {

struct SkillStep {
  std::array<PlayerSettings, 2> players;  // the stronger first
  Tally tally;
};

// One variant at one strength.
struct BalanceRow {
  size_t variant = 0;
  std::string player;  // in the results
  std::string description;
  ByColour<std::string> names;
  ByColour<PlayerSettings> sides;
  bool has_unlearned_rules = false;
  BalanceTally tally;
  std::vector<SkillStep> skill;
};

// Returns the player without its name and model, as the skill trace shows it.
PlayerSettings anonymous(PlayerSettings player);

// Returns White's win rate in `part`, a subset of the tally's games.
WinRate rate_of(const BalanceTally& tally, const Outcomes& part, double z = kZ95);

// Returns the row's findings, apart from any comparison with another row.
RowResult row_result(const StudySettings& settings, const BalanceRow& row);

}  // namespace gipfel
