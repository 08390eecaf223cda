#include "experiments/solve/solve_settings.h"

#include <algorithm>

#include "core/text/rules_text.h"
#include "stats/fairness.h"

namespace gipfel {
namespace {

// `from` and `to` are one key of two sets of rules.
int steps_between(const Setting& from, const Setting& to) {
  if (from.fields) {
    int steps = 0;
    for (const Setting& part : from.fields->settings())
      steps += steps_between(part, to.fields->at(part.key));
    return steps;
  }
  const std::string before = from.write().text;
  const std::string after = to.write().text;
  if (before == after) return 0;
  const bool is_switched = from.key == "captures_to_win" && (before == "0" || after == "0");
  if (from.type != Setting::Type::kInteger || is_switched) return 1;
  return static_cast<int>(std::abs(parse_integer(before) - parse_integer(after)));
}

// Adds the default candidates, which give Black up to three more pieces.
void add_handicaps(std::vector<NamedRules>& variants) {
  Rules rules = variants.front().rules;
  for (int extra = 1; extra <= 3 && rules.starting_material(Colour::kBlack) < kMaxMaterial;
       ++extra) {
    ++rules.reserve[Colour::kBlack];
    variants.push_back({rules_text(rules), rules});
  }
}

}  // namespace

RulesChange change_between(const Rules& from, const Rules& to) {
  std::array rules{from, to};
  std::array<Schema, 2> keys;
  for (size_t i = 0; i < 2; ++i) declare_rules_keys(keys[i], rules[i]);
  RulesChange change;
  for (const Setting& key : keys[0].settings()) {
    const int steps = steps_between(key, keys[1].at(key.key));
    change.settings += steps > 0 ? 1 : 0;
    change.steps += steps;
  }
  return change;
}

void SolveSettings::declare(Schema& schema) {
  schema.choice("goal", goal, {"fairest", "smallest_change"},
                "Which variant to find: the closest to even, or of those that are fair, the "
                "closest to `rules`.");
  declare_study(schema);
  schema.number("games", games, {0, 1e12},
                "The most that the search gives one variant. 0 means as many as a verdict at "
                "`margin` can take.");
  schema.number("final_games", final_games, {0, 1e12},
                "Fresh games that confirm the winner. 0 means as many as a verdict can take, and "
                "up to three times that if some repeat or are unfinished.");
  schema.check([this] {
    if ((goal == Goal::kSmallestChange || !black.empty()) && unchanged() == variants.size())
      variants.insert(variants.begin(), {rules_text(rules), rules});
    if (variants.size() == 1 && variants.front().rules == rules) add_handicaps(variants);
    for (const NamedRules& variant : variants) openings.check(variant.rules);
    if (variants.size() < 2)
      throw Error("there is nothing to choose from: give `variants`, or a `grid` of values");
  });
}

// The verdict needs models more than the search does, so the shipped model helps with the search.
void SolveSettings::split_panel() {
  if (panels.empty()) return;
  const std::vector<PlayerSettings> all = panels.front().members;
  panels = {{"search", {all.front(), player_of_model(kDefaultModel)}},
            {"panel", {all.begin() + 1, all.end()}}};
}

int64_t SolveSettings::most_games() const { return games > 0 ? games : trials_to_judge(margin); }

int64_t SolveSettings::confirming_games() const {
  return final_games > 0 ? final_games : trials_to_judge(margin);
}

int64_t SolveSettings::gap_games() const {
  return black.empty() ? 0 : (confirming_games() + 3) / 4;
}

size_t SolveSettings::unchanged() const {
  return std::ranges::find(variants, rules, &NamedRules::rules) - variants.begin();
}

}  // namespace gipfel
