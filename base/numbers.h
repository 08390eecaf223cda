#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// These functions read and write numbers as people do. A parser's Error quotes the text.
namespace gipfel {

// Parses text such as `0.25`, `2e-3` or `1_000`. The result is always finite.
double parse_real(std::string_view text);
// Parses text such as `12`, `1e6` or `1_000_000`.
int64_t parse_integer(std::string_view text);
// Returns the seconds in `250ms`, `90s`, `5m`, `2h`, `1d` or `1h30m`. Only zero needs no unit.
double parse_duration(std::string_view text);

// Returns the shortest text that reads back as the same number.
std::string real_text(double value);
std::string real_text(float value);
// Returns text that parse_duration reads back as the same number.
std::string duration_text(double seconds);

// Rounds a duration for a reader, as in `4m 05s`.
std::string rough_duration(double seconds);
// Rounds a count for a reader, as in `1.25M`.
std::string rough_count(double count);

}  // namespace gipfel
