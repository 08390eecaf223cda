#pragma once

#include <string>
#include <string_view>

#include "core/rules.h"

// Rules as settings, and as one line of text.
namespace gipfel {

class Schema;
struct Value;

// The keys of a variant's map.
void declare_rules_keys(Schema& schema, Rules& rules);

// From a name, or a map such as `{base: basic, reserve: {black: 13}}`.
Rules read_rules(const Value& value);
// The name, or a map with the base and what differs from it.
Value write_rules(const Rules& rules);
// Declares a key that holds what read_rules takes.
void declare_rules(Schema& schema, std::string_view key, Rules& rules, std::string_view help);

// The form that records and shards hold: `basic`, or `basic reserve.black=13`.
std::string rules_text(const Rules& rules);
Rules parse_rules(std::string_view text);

}  // namespace gipfel
