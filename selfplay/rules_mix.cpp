#include "selfplay/rules_mix.h"

#include <algorithm>

#include "base/settings.h"
#include "core/text/rules_text.h"

namespace gipfel {
namespace {

WeightedRules read_entry(const Value& item) {
  WeightedRules entry;
  if (item.find("rules") != nullptr) {
    Schema(entry).read(item);
    return entry;
  }
  // The weight may also stand among the rules' own keys.
  Value rules = item;
  if (const Value* weight = item.find("weight")) {
    Value map = Value::map();
    map.items = {*weight};
    Schema(entry).read(map);
    rules.erase("weight");
  }
  entry.rules = read_rules(rules);
  return entry;
}

}  // namespace

void WeightedRules::declare(Schema& schema) {
  declare_rules(schema, "rules", rules, "A rule set.");
  schema.number("weight", weight, {1e-6, 1e6},
                "Its share of the games, against the others' weights.");
}

const Rules& RulesMix::sample(Random& random) const {
  double total = 0;
  for (const WeightedRules& entry : entries) total += entry.weight;
  double left = total * random.uniform();
  for (const WeightedRules& entry : entries) {
    left -= entry.weight;
    if (left < 0) return entry.rules;
  }
  return entries.back().rules;
}

std::vector<std::string> RulesMix::names() const {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const WeightedRules& entry : entries) names.push_back(rules_text(entry.rules));
  return names;
}

bool RulesMix::has_pie() const {
  return std::ranges::any_of(entries, &Rules::pie, &WeightedRules::rules);
}

RulesMix RulesMix::without_pie() const {
  RulesMix mix = *this;
  for (WeightedRules& entry : mix.entries) entry.rules = entry.rules.without_pie();
  return mix;
}

void declare_rules_mix(Schema& schema, RulesMix& mix) {
  const auto read = [&mix](const Value& value) {
    mix.entries.clear();
    if (!value.is_list()) {
      mix.entries.push_back({read_rules(value)});
      return;
    }
    for (const Value& item : value.items) mix.entries.push_back(read_entry(item));
    if (mix.entries.empty()) throw Error("the list is empty");
  };
  const auto write = [&mix] {
    if (mix.entries.size() == 1) return write_rules(mix.entries.front().rules);
    Value list = Value::list();
    for (WeightedRules& entry : mix.entries) list.items.push_back(Schema(entry).write());
    return list;
  };
  schema.custom("rules", "rules, or a list of them",
                "The rule set, or a weighted list such as `[basic, {rules: standard, weight: 2}]`.",
                read, write);
}

}  // namespace gipfel
