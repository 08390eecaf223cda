#pragma once

#include <string>
#include <vector>

#include "core/rules.h"

namespace gipfel {

class Schema;

struct WeightedRules {
  Rules rules;
  double weight = 1;

  void declare(Schema& schema);
};

// The rule sets that a run's games are sampled from.
struct RulesMix {
  std::vector<WeightedRules> entries{WeightedRules{}};

  const Rules& sample(Random& random) const;
  // Returns each rule set as rules_text spells it.
  std::vector<std::string> names() const;
  bool has_pie() const;
  RulesMix without_pie() const;
};

// Declares `rules`: one rule set, or a list of them, each perhaps as `{rules: ..., weight: ...}`.
void declare_rules_mix(Schema& schema, RulesMix& mix);

}  // namespace gipfel
