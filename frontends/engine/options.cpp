#include "frontends/engine/options.h"

#include <algorithm>
#include <cctype>
#include <limits>

#include "base/settings.h"
#include "base/text.h"
#include "core/text/rules_text.h"
#include "harness/yaml/yaml.h"

namespace gipfel {
namespace {

// UGI writes an empty text this way.
constexpr std::string_view kEmpty = "<empty>";

struct Option {
  std::string name;
  const Setting* setting;
};

std::string camel_case(std::string_view key) {
  std::string name;
  for (const std::string_view word : split(key, '_')) {
    if (word.empty()) continue;
    name += static_cast<char>(std::toupper(static_cast<unsigned char>(word.front())));
    name += word.substr(1);
  }
  return name;
}

std::vector<Option> options_of(const Schema& schema, const std::string& prefix = "") {
  std::vector<Option> options;
  for (const Setting& setting : schema.settings()) {
    const std::string name = prefix + camel_case(setting.key);
    if (setting.type == Setting::Type::kSection) {
      std::ranges::copy(options_of(*setting.fields, name), std::back_inserter(options));
    } else {
      options.push_back({name, &setting});
    }
  }
  return options;
}

std::string type_and_default(const Setting& setting) {
  const Value value = setting.write();
  const std::string text = value.is_scalar() ? value.text : yaml_text(value, YamlStyle::kOneLine);
  switch (setting.type) {
    case Setting::Type::kInteger:
      return fmt::format("spin default {} min {} max {}", text,
                         static_cast<int64_t>(setting.range.min),
                         static_cast<int64_t>(setting.range.max));
    case Setting::Type::kFlag:
      return fmt::format("check default {}", text);
    case Setting::Type::kChoice:
      return fmt::format("combo default {} var {}", text, join(setting.choices, " var "));
    default:  // UGI has no type for a real number.
      return fmt::format("string default {}", text.empty() ? kEmpty : trim(text));
  }
}

Option find_option(const Schema& schema, std::string_view name) {
  const std::string wanted = to_lower(camel_case(name));
  std::vector<std::string> names;
  for (const Option& option : options_of(schema)) {
    if (to_lower(option.name) == wanted) return option;
    names.push_back(option.name);
  }
  throw Error("there is no option {}; the nearest is {}", in_quotes(name),
              nearest_word(camel_case(name), names));
}

}  // namespace

void EngineOptions::declare(Schema& schema) {
  declare_rules(schema, "rules", rules, "The rule set or variant.");
  schema.text("model", model, "A model file or a run folder.");
  schema.choice("player", player, Searchers::names(), "Which search plays.");
  schema.number("level", level, {1, kFullStrength}, "From a beginner to full strength.");
  declare_elo(schema, elo);
  schema.number("multi_PV", multi_pv, {1, 500}, "How many of the best turns to report.");
  schema.flag("ponder", ponder, "Whether `bestmove` also gives the reply to ponder on.");
  schema.number("max_turns", max_turns, {0, 100'000},
                "Queries call a game of this length a draw. 0 is never.");
  schema.number("threads", threads, {1, 64}, "How many threads search.");
  schema.number("move_overhead", move_overhead, {0, 60'000},
                "Milliseconds kept back from every time limit.");
  schema.number("seed", seed, {0, std::numeric_limits<int>::max()},
                "Breaks ties between turns, and varies the lower levels.");
  searchers.declare(schema);
}

std::vector<std::string> option_lines(EngineOptions options) {
  const Schema schema(options);
  std::vector<std::string> lines;
  for (const Option& option : options_of(schema)) {
    lines.push_back(
        fmt::format("option name {} type {}", option.name, type_and_default(*option.setting)));
  }
  return lines;
}

std::string set_option(EngineOptions& options, std::string_view arguments) {
  const auto words = split_words(arguments);
  if (words.size() < 2 || to_lower(words[0]) != "name") {
    throw Error("expected setoption name NAME value VALUE");
  }
  const auto keyword = std::find_if(words.begin() + 2, words.end(), [](std::string_view word) {
    return to_lower(word) == "value";
  });
  const Schema schema(options);
  const Option option = find_option(schema, join({words.begin() + 1, keyword}, " "));
  if (keyword == words.end()) throw Error("{}: the value is missing", option.name);

  // The value is the rest of the line, since a path or a YAML map can hold spaces.
  std::string_view text =
      trim(arguments.substr(keyword->data() - arguments.data() + keyword->size()));
  if (text == kEmpty) text = "";
  if (option.setting->type == Setting::Type::kOther) {
    option.setting->read(parse_yaml(text, option.name));
  } else {
    with_place(option.name, [&] { option.setting->read(Value::scalar(std::string(text))); });
  }
  schema.read(Value::map());  // This runs the checks that span several settings.
  return option.setting->key;
}

}  // namespace gipfel
