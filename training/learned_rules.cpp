#include "training/learned_rules.h"

#include <algorithm>

#include "core/text/rules_text.h"

namespace gipfel {
namespace {

bool conflict(Rules first, Rules second) {
  if (!first.start().has_gipf_rules()) std::swap(first, second);
  if (first.start().has_gipf_rules() && !second.start().has_gipf_rules()) {
    // The GIPF pieces tell the two apart, unless the game can go on without them.
    if (first.last_gipf_loses) return false;
    second.last_gipf_loses = first.last_gipf_loses;
    second.must_take_gipfs = first.must_take_gipfs;
  }
  return !first.plays_like(second);
}

bool conflicts_with_any(const std::string& name, const RulesNames& others) {
  const Rules rules = parse_rules(name);
  return std::ranges::any_of(
      others, [&](const std::string& other) { return conflict(rules, parse_rules(other)); });
}

}  // namespace

RulesNames blended_rules(const RulesNames& rules) {
  RulesNames blended = rules;
  std::erase_if(blended, [&](const std::string& name) { return !conflicts_with_any(name, rules); });
  return blended;
}

std::vector<std::string> learned_rules(const RulesNames& played, const RulesNames& before,
                                       const RulesNames& forgotten) {
  RulesNames all = before;
  for (const std::string& name : forgotten) all.erase(name);
  all.insert(played.begin(), played.end());
  std::erase_if(all, [&](const std::string& name) { return conflicts_with_any(name, played); });
  return {all.begin(), all.end()};
}

}  // namespace gipfel
