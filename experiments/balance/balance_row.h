#pragma once

#include "experiments/balance/balance.h"
#include "experiments/balance/balance_settings.h"
#include "experiments/balance/balance_tally.h"
#include "experiments/balance/preparation.h"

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
  ByColour<Preparation*> preparations{};  // null for a side with no model
  std::vector<double> search_factors{1};
  BalanceTally tally;
  std::vector<SkillStep> skill;

  // Returns the panel that plays either side, or null.
  const Team* panel() const;
  size_t models() const { return panel() != nullptr ? panel()->members.size() : 1; }
  // Returns the models that play that side, or none for a player that has no model.
  std::vector<std::string> models_of(Colour side) const;
  // Returns the checks of a side that has fallen short, or else those of either side.
  IfAny<Competence> competence() const;
};

// Returns the player without its name and model, as the skill trace shows it.
PlayerSettings anonymous(PlayerSettings player);

// Returns White's win rate in `part`, a subset of the tally's games.
WinRate rate_of(const BalanceTally& tally, const Outcomes& part, double z = kZ95);
WinRate rate_of(const Outcomes& games, Proportion wins, double z = kZ95);

// Returns the row's findings, apart from any comparison with another row.
RowResult row_result(const StudySettings& settings, const BalanceRow& row);

}  // namespace gipfel
