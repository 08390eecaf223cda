#pragma once

#include <string>
#include <string_view>

#include "core/position.h"

namespace gipfel {

class Schema;
struct Value;

enum class RuleSet : uint8_t { kBasic, kStandard, kTournament };

// What a game is played under: one of the official rule sets, perhaps with a handicap.
struct Rules {
  RuleSet base = RuleSet::kStandard;
  ByColour<uint8_t> reserve{{12, 12}};
  uint8_t row_length = 4;  // 3 to 5

  static Rules of(RuleSet base);

  Position start() const;

  void declare(Schema& schema);
  bool operator==(const Rules&) const = default;
};

// From a name, or a map such as `{base: basic, reserve: {black: 13}}`.
Rules read_rules(const Value& value);
Value write_rules(const Rules& rules);
// Declares a key that holds what read_rules takes.
void declare_rules(Schema& schema, std::string_view key, Rules& rules, std::string_view help);

// The form that records and shards hold: `basic`, or `basic reserve.black=13`.
std::string rules_text(const Rules& rules);
Rules parse_rules(std::string_view text);

}  // namespace gipfel
