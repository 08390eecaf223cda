#pragma once

#include <set>
#include <string>
#include <vector>

// Which rules a model can be said to have learned. Its network sees a position but not the rules,
// so of rule sets that play one position differently, it learns only a blend.
namespace gipfel {

// Each name is as rules_text gives it.
using RulesNames = std::set<std::string>;

// Returns those of `rules` that the network cannot tell from another of them.
RulesNames blended_rules(const RulesNames& rules);

// Returns what a model can play, of the rules that its run has `played` and those that it knew
// `before`.
std::vector<std::string> learned_rules(const RulesNames& played, const RulesNames& before,
                                       const RulesNames& forgotten);

}  // namespace gipfel
