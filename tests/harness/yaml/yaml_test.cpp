#include "harness/yaml/yaml.h"

#include "tests/support.h"

namespace gipfel {
namespace {

std::string one_line(const Value& value) { return yaml_text(value, YamlStyle::kOneLine); }

class Yaml : public testing::Test {
 protected:
  std::string read(const std::string& text) const {
    return one_line(load_yaml_file(folder.write("a.yaml", text)));
  }
  std::string error(const std::string& text) const {
    return error_of([&] { read(text); });
  }

  TempFolder folder;
};

TEST_F(Yaml, ReadsAsPeopleSaveIt) {
  EXPECT_EQ(read("\xEF\xBB\xBF---\r\n# note\r\nKind: Train\r\n\r\nA:\r\n  b: 1"),
            "{kind: Train, a: {b: 1}}");
  EXPECT_EQ(read("a: &x {b: 1, c: 2}\nd: {<<: *x, c: 3}\n"), "{a: {b: 1, c: 2}, d: {c: 3, b: 1}}");
}

TEST_F(Yaml, ErrorsGiveTheFileAndTheLine) {
  EXPECT_TRUE(contains(error("a: 1\nb: 2\nA: 3\n"), "a.yaml:3: a: the key is repeated"));
  EXPECT_TRUE(contains(error("a: 1\nb: [1\nc: 2\n"), "a.yaml:3: this is not valid YAML"));
  EXPECT_TRUE(contains(error("a: 1\n---\nb: 2\n"), "a.yaml:3: a second YAML document"));
  EXPECT_TRUE(contains(error("a: 1\nb:\n\tc: 1\n"), "line 3 is indented with a tab"));
  EXPECT_TRUE(contains(error("a: 1\nb:\u00A02\nc: 3\n"), "line 2 has a no-break space"));
  EXPECT_TRUE(contains(error(""), "a.yaml:1: expected lines of 'key: value'"));
  EXPECT_TRUE(contains(error("\nextends: none.yaml\n"), "a.yaml:2: extends: there is no file"));
}

TEST_F(Yaml, LimitsHold) {
  std::string bomb = "l0: &l0 [x, x]\n";
  for (int i = 1; i < 25; ++i) bomb += fmt::format("l{}: &l{} [*l{}, *l{}]\n", i, i, i - 1, i - 1);
  EXPECT_TRUE(contains(error(bomb), "with aliases expanded"));
  EXPECT_TRUE(contains(error("a: &a [*a]\n"), "nests deeper"));
  EXPECT_TRUE(contains(error("a: " + std::string(100'000, '[')), "nests deeper"));
  EXPECT_TRUE(contains(error(std::string(kMaxYamlBytes + 1, '#')), "larger than the limit"));
  EXPECT_TRUE(contains(error("extends: a.yaml\n"), "in a loop"));
}

TEST_F(Yaml, ExtendsMergesMapsAndReplacesLists) {
  folder.write("sub/base.yaml", "extends: root.yaml\na: {b: 1, c: 2}\nlist: [1, 2]\n");
  folder.write("sub/root.yaml", "z: 9\n");
  EXPECT_EQ(
      read("extends: sub/base.yaml\na: {c: 3}\nlist: [4]\ninner: {extends: sub/root.yaml, w: 8}\n"),
      "{z: 9, a: {b: 1, c: 3}, list: [4], inner: {z: 9, w: 8}}");
}

TEST_F(Yaml, AssignmentsReachIntoMapsAndLists) {
  Value document = parse_yaml("{list: [{a: 1}]}", "text");
  apply_assignment(document, "list.0.a=2");
  apply_assignment(document, "New.key={x: [1]}");
  EXPECT_EQ(one_line(document), "{list: [{a: 2}], new: {key: {x: [1]}}}");
  EXPECT_TRUE(contains(error_of([&] { apply_assignment(document, "list.1=2"); }),
                       "--set 'list.1=2': the list has 1"));
  Value sweep = parse_yaml("{vary: {a.b: [1]}}", "text");
  apply_assignment(sweep, "vary.a.b=[2]");
  EXPECT_EQ(one_line(sweep), "{vary: {a.b: [2]}}");
  EXPECT_TRUE(
      contains(error_of([&] { apply_assignment(document, "oops"); }), "expected key=value"));
}

TEST_F(Yaml, UsersTextSurvivesWriting) {
  for (const char* text : {"", "null", "a: b", "# no", "[x", " spaced ", "two\nlines", "'\""}) {
    Value map = Value::map();
    map.set("name", Value::scalar(text));
    const Value back = parse_yaml(yaml_text(map), "text");
    EXPECT_TRUE(back.items.at(0).is_scalar());
    EXPECT_EQ(back.items.at(0).text, text);
  }
}

TEST(YamlSyntax, AStrayCommaIsAnErrorAndNoEndlessLoop) {
  for (const char* text : {",", "{kind: match},\n", "a: 1\n---\n, b"})
    EXPECT_TRUE(contains(error_of([&] { parse_yaml(text, "a.yaml"); }), "not valid YAML")) << text;
}

}  // namespace
}  // namespace gipfel
