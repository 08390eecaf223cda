#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Numbers as people write them. The parsers throw an Error that quotes the text.
namespace gipfel {

// `0.25`, `2e-3` or `1_000`; always finite.
double parse_real(std::string_view text);
// `12`, `1e6` or `1_000_000`.
int64_t parse_integer(std::string_view text);
// Seconds from `250ms`, `90s`, `5m`, `2h`, `1d` or `1h30m`. Only zero may go without a unit.
double parse_duration(std::string_view text);

// The shortest text that reads back as the same number.
std::string real_text(double value);
std::string real_text(float value);
// Text that parse_duration reads back as the same number.
std::string duration_text(double seconds);

// Rounded for reading: `4m 05s`.
std::string rough_duration(double seconds);
// Rounded for reading: `1.25M`.
std::string rough_count(double count);

}  // namespace gipfel
