#pragma once

#include "experiments/balance/balance_settings.h"
#include "experiments/balance/balance_tally.h"
#include "experiments/play/pairs.h"

namespace gipfel {

struct SkillStep {
  std::array<PlayerSettings, 2> players;  // the stronger first
  Tally tally;
};

// One variant at one strength.
struct BalanceRow {
  size_t variant = 0;
  std::string player;  // in the results
  ByColour<std::string> names;
  ByColour<PlayerSettings> sides;
  bool has_unlearned_rules = false;
  BalanceTally tally;
  std::vector<SkillStep> skill;
};

// Its findings, apart from any comparison with another.
Json row_result(const BalanceSettings& settings, const BalanceRow& row);

}  // namespace gipfel
