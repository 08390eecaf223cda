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

// The rule sets that a run's games are drawn from.
struct RulesMix {
  std::vector<WeightedRules> entries{WeightedRules{}};

  const Rules& draw(Random& random) const;
  // Each as rules_text.
  std::vector<std::string> names() const;
  bool has_pie() const;
  RulesMix without_pie() const;
};

// Declares `rules`: one rule set, or a list of them, each perhaps as `{rules: ..., weight: ...}`.
void declare_rules_mix(Schema& schema, RulesMix& mix);

}  // namespace gipfel
