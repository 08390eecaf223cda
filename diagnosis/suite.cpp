#include "diagnosis/suite.h"

#include <cmath>

#include "base/resources.h"
#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"

namespace gipfel {
namespace {

constexpr auto kSuiteFormat = "gipfel-suite";

double rounded(float value) { return std::round(1000.0 * value) / 1000; }

float read_label(const Json& number) {
  const auto value = number.get<float>();
  if (std::abs(value) > 1) throw Error("the value {} is not from -1 to 1", value);
  return value;
}

SuitePosition read_position(const Rules& rules, const Json& json) {
  const auto phase = json.at("phase").get<std::string>();
  SuitePosition read{parse_stack_position(json.at("position").get<std::string>(), rules),
                     static_cast<size_t>(std::ranges::find(kPhases, phase) - kPhases.begin()),
                     json.at("source") == "search",
                     {},
                     read_label(json.at("other_turns"))};
  if (read.phase == kPhases.size())
    throw Error("the phase {} is not opening, middle or ending", in_quotes(phase));
  if (AnyGame(rules, read.position).has_potentials() != rules.has_potentials())
    throw Error("it has potentials, and the suite's rules have none");
  for (const auto& turn : json.at("turns").items())
    read.good_turns.push_back(
        {parse_turn(rules, read.position, turn.key()), read_label(turn.value())});
  if (read.good_turns.empty()) throw Error("it lists no turns");
  std::ranges::stable_sort(read.good_turns, std::greater(), &LabelledTurn::value);
  return read;
}

Path suite_in_resources(const std::string& name) {
  return resource_folder() / "suites" / (name + ".json");
}

}  // namespace

Json suite_json(const Suite& suite) {
  Json positions = Json::array();
  for (const SuitePosition& each : suite.positions) {
    Json turns = Json::object();
    for (const LabelledTurn& good : each.good_turns)
      turns[turn_text(each.position, good.turn)] = rounded(good.value);
    positions.push_back({{"position", position_text(each.position)},
                         {"phase", kPhases[each.phase]},
                         {"source", each.is_from_search ? "search" : "game"},
                         {"turns", turns},
                         {"other_turns", rounded(each.other_turns)}});
  }
  return {{"format", kSuiteFormat},
          {"version", kSuiteVersion},
          {"rules", rules_text(suite.rules)},
          {"labels", suite.labels},
          {"positions", positions}};
}

Suite suite_from_json(const Json& json) {
  if (!json.contains("format") || json["format"] != kSuiteFormat)
    throw Error("this is not a suite; `kind: suite` makes one");
  if (json.at("version") != kSuiteVersion)
    throw Error("the suite has version {}, and this program reads version {}",
                json_text(json["version"]), kSuiteVersion);
  Suite suite{parse_rules(json.at("rules").get<std::string>()), json.at("labels"), {}};
  if (json.at("positions").size() > kMaxSuitePositions)
    throw Error("it has more than {} positions", kMaxSuitePositions);
  for (const Json& position : json["positions"]) {
    const std::string place = fmt::format("position {}", suite.positions.size() + 1);
    suite.positions.push_back(reading_json(place, [&] {
      return with_place(place, [&] { return read_position(suite.rules, position); });
    }));
  }
  return suite;
}

std::optional<Path> shipped_suite(const Rules& rules) {
  const Path path = suite_in_resources(rules_text(rules));
  return size_or_zero(path) > 0 ? std::optional(path) : std::nullopt;
}

Suite load_suite(const std::string& name) {
  Path path = name;
  if (!path.has_parent_path() && size_or_zero(suite_in_resources(to_lower(name))) > 0) {
    path = suite_in_resources(to_lower(name));
  } else if (is_directory(path)) {
    path /= kSuiteFile;
  } else if (!exists(path)) {
    throw Error("{} is not basic, standard, tournament or ultimate, nor a suite's file or folder",
                in_quotes(name));
  }
  const Json json = parse_json(read_text_file(path, kMaxJsonBytes), path.string());
  Suite suite = reading_json(path.string(), [&] {
    return with_place(path.string(), [&] { return suite_from_json(json); });
  });
  if (suite.positions.size() < 2)
    throw Error("{}: a suite needs at least two positions", path.string());
  return suite;
}

}  // namespace gipfel
