#include "core/text/rules_text.h"
#include "tests/runs.h"

namespace gipfel {
namespace {

class Overrides : public Runs {
 protected:
  std::string rules_of_match(const std::string& yaml,
                             const std::vector<std::string>& sets = {}) const {
    return rules_text(read_rules(*make_launch(document(yaml, sets)).resolved().find("rules")));
  }

  // Returns the rules that the study plays, and checks that its stored settings give the same.
  std::string rules_of_study(const std::string& keys, const std::vector<std::string>& sets = {}) {
    remove_all(folder / "first");
    remove_all(folder / "again");
    const std::string yaml = "{kind: balance, games: 1, players: [random], " + keys + "}";
    const Json rules = run("first", yaml, sets).result["rows"][0]["rules"];
    EXPECT_EQ(run("again", text("first/config.yaml")).result["rows"][0]["rules"], rules);
    return rules;
  }

  std::string after(const std::string& yaml, const std::string& assignment) const {
    return yaml_text(document(yaml, {assignment}), YamlStyle::kOneLine);
  }
};

TEST_F(Overrides, MeanOneThingEverywhere) {
  struct Case {
    std::string rules, path, value, map, expected;
  };
  for (const auto& [rules, path, value, map, expected] : std::vector<Case>{
           {"basic", "reserve.black", "13", "{reserve: {black: 13}}", "basic reserve.black=13"},
           {"{base: basic, reserve: 8}", "reserve.black", "9", "{reserve: {black: 9}}",
            "basic reserve.white=8 reserve.black=9"},
           {"{reserve: {white: 8}}", "reserve", "{black: 9}", "{reserve: {black: 9}}",
            "standard reserve.white=8 reserve.black=9"},
           {"{reserve: {white: 8}}", "reserve", "12", "{reserve: 12}", "standard"},
           {"{base: tournament, gipf_entries: {most: 3}}", "gipf_entries.black.most", "4",
            "{gipf_entries: {black: {most: 4}}}",
            "tournament gipf_entries.white.most=3 gipf_entries.black.most=4"},
           {"{base: tournament, gipf_entries: {white: {least: 2}}}", "gipf_entries.most", "4",
            "{gipf_entries: {most: 4}}",
            "tournament gipf_entries.white.least=2 gipf_entries.white.most=4 "
            "gipf_entries.black.most=4"},
           {"{layout: {white: [Gb2], black: [Gb3]}}", "layout.black", "[Gb4]",
            "{layout: {black: [Gb4]}}",
            "standard layout=W.B./...../....../......./....../...../...."}}) {
    const std::string match = fmt::format("{{kind: match, rules: {}}}", rules);
    folder.write("base.yaml", match);
    EXPECT_EQ(rules_of_match(match, {fmt::format("rules.{}={}", path, value)}), expected);
    EXPECT_EQ(rules_of_match(match, {"rules=" + map}), expected);
    EXPECT_EQ(rules_of_match(fmt::format("{{extends: base.yaml, rules: {}}}", map)), expected);
    const std::string grid = fmt::format("grid: {{{}: [{}]}}", path, value);
    for (const std::string& keys :
         {fmt::format("rules: {}, {}", rules, grid), fmt::format("variants: [{}], {}", rules, grid),
          fmt::format("rules: {}, variants: [{}]", rules, map),
          fmt::format("rules: {}, variants: [{{name: a, rules: {}}}]", rules, map)}) {
      EXPECT_EQ(rules_of_study(keys), expected) << keys;
    }
    EXPECT_EQ(rules_of_study(fmt::format("variants: [{}]", rules),
                             {fmt::format("variants.0.{}={}", path, value)}),
              expected);
  }
}

TEST_F(Overrides, AnotherTypeAListsItemAndAnEmptyMapReplace) {
  const std::string yaml = "{black: {simulations: 9}, players: [{depth: 1}]}";
  EXPECT_TRUE(contains(after(yaml, "black={name: a}"), "black: {simulations: 9, name: a}"));
  EXPECT_TRUE(contains(after(yaml, "black={type: random}"), "black: {type: random}"));
  EXPECT_EQ(after("network: {width: 64}", "network={type: line}"),
            "{network: {width: 64, type: line}}");
  EXPECT_EQ(after("network: {width: 64}", "network={type: transformer}"),
            "{network: {type: transformer}}");
  EXPECT_TRUE(contains(after(yaml, "black={}"), "black: {}"));
  EXPECT_TRUE(contains(after(yaml, "players.0={name: a}"), "players: [{name: a}]"));
  EXPECT_TRUE(
      contains(error_of([&] { after("rules: [basic]", "rules={reserve: 8}"); }), "need a base"));
}

}  // namespace
}  // namespace gipfel
