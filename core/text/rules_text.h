#pragma once

#include <string>
#include <string_view>

#include "core/rules.h"

// These functions read and write rules as settings, and as one line of text.
namespace gipfel {

class Schema;
struct Value;

// Declares the keys of a variant's map.
void declare_rules_keys(Schema& schema, Rules& rules);

// Reads a map such as `{base: basic, reserve: {black: 13}}`, or any text that parse_rules takes.
Rules read_rules(const Value& value);
// Returns the rule set's name, or a map with the base and what differs from it.
Value write_rules(const Rules& rules);
// Declares a key that holds what read_rules takes.
void declare_rules(Schema& schema, std::string_view key, Rules& rules, std::string_view help);

// Returns the form that records and shards hold, such as `basic` or `basic reserve.black=13`.
std::string rules_text(const Rules& rules);
// Reads that form, or a map on one line as YAML writes it.
Rules parse_rules(std::string_view text);

}  // namespace gipfel
