#pragma once

#include <set>
#include <string>
#include <vector>

// Which rules a model can be said to have learned. Its network sees a position but not the rules,
// so of rule sets that play one position differently, it learns only a blend.
namespace gipfel {

// All hold rules as rules_text gives them.
using RulesNames = std::set<std::string>;

// Those of `rules` that the network cannot tell from another of them.
RulesNames blended_rules(const RulesNames& rules);

// Of those that a run has `played`, and those that its model knew `before`.
std::vector<std::string> learned_rules(const RulesNames& played, const RulesNames& before);

}  // namespace gipfel
