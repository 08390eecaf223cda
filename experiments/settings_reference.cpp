#include "experiments/settings_reference.h"

#include <fmt/format.h>

#include "arena/player_settings.h"
#include "core/text/rules_text.h"
#include "experiments/kinds.h"
#include "harness/yaml/yaml.h"

namespace gipfel {
namespace {

constexpr auto kIntroduction = R"(# Settings

`gipfel settings` writes this page from the declarations in the code.

An experiment file is YAML, and needs only its `kind`. The whole file is checked before any work.

- Durations read as `250ms`, `90s`, `5m`, `2h` or `1h30m`, and counts as `1e6` or `1_000_000`.
- `extends: other.yaml`, at the top or in any map, lays that map over another file. Its path is
  relative to the file that names it; all other paths are relative to the working folder.
- `--set a.b=value` changes one setting. The value is YAML, and `players.0.depth=5` reaches into a
  list.
- `extends`, `--set`, grids and variants all override in one way. A map merges key by key, and keeps
  the rest: over `reserve: 8`, `reserve: {{black: 9}}` leaves White 8. Anything else replaces what was
  there, as do `{{}}`, a whole item of a list, and a player or network of another `type`.
- Keys and choices may be in any letter case. Files may be UTF-8 or UTF-16, with any line ends.
- A file may have {} bytes, {} values and {} levels of nesting, and use `extends` {} times.
)";

// Players have a section of their own, since several kinds hold them.
bool is_player(const Setting& setting) {
  return setting.key == "player" || setting.key == "players" || setting.accepts == kAcceptsPlayer;
}

std::string accepts_text(const Setting& setting) {
  if (setting.fields && setting.key == "player") return kAcceptsPlayer;
  if (setting.key == "players") return "a list of [players](#a-player)";
  if (setting.key == "rules") return "[rules](#rules)" + setting.accepts.substr(setting.key.size());
  return setting.accepts;
}

void add_rows(const Schema& schema, const std::string& prefix, std::string& page) {
  for (const Setting& setting : schema.settings()) {
    const Value value = setting.write();
    const bool shows_default = !setting.fields && (!value.text.empty() || !value.items.empty());
    page +=
        fmt::format("| `{}{}` | {} | {} | {} |\n", prefix, setting.key,
                    shows_default ? fmt::format("`{}`", yaml_text(value, YamlStyle::kOneLine)) : "",
                    accepts_text(setting), setting.help);
    if (setting.fields && !is_player(setting)) {
      add_rows(*setting.fields,
               prefix + setting.key + (setting.type == Setting::Type::kSection ? "." : "[]."),
               page);
    }
  }
}

std::string section(const std::string& title, const std::string& purpose, const Schema& schema) {
  std::string page = fmt::format(
      "\n## {}\n\n{}\n\n| Key | Default | Takes | Meaning |\n|---|---|---|---|\n", title, purpose);
  add_rows(schema, "", page);
  return page;
}

}  // namespace

std::string settings_reference() {
  std::string page =
      fmt::format(kIntroduction, kMaxYamlBytes, kMaxYamlNodes, kMaxValueDepth, kMaxExtends);
  for (const Kind& kind : runnable_kinds()) {
    const auto experiment = kind.make();
    page += section("kind: " + kind.name, kind.purpose, Schema(*experiment));
  }
  PlayerSettings player;
  page += section("A player", "A key that its type does not use is an error.", Schema(player));
  Rules rules;
  Schema rules_keys;
  declare_rules_keys(rules_keys, rules);
  return page + section("Rules",
                        "A rule set's name, or a map such as `{base: basic, reserve: {white: 12, "
                        "black: 13}}`.",
                        rules_keys);
}

}  // namespace gipfel
