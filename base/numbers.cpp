#include "base/numbers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <optional>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "base/error.h"
#include "base/text.h"

namespace gipfel {
namespace {

struct TimeUnit {
  std::string_view name;
  double seconds;
};
constexpr std::array<TimeUnit, 7> kTimeUnits{
    {{"d", 86400}, {"h", 3600}, {"m", 60}, {"s", 1}, {"ms", 1e-3}, {"min", 60}, {"sec", 1}}};

template <typename Number>
std::from_chars_result from_text(const char* first, const char* end, Number& value) {
  return std::from_chars(first, end, value);
}

#ifdef _LIBCPP_VERSION
// Emscripten's and Apple's standard libraries have from_chars for whole numbers only.
std::from_chars_result from_text(const char* first, const char* /*end*/, double& value) {
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  char* stop = nullptr;
  value = strtod_l(first, &stop, plain);
  return {stop, stop == first ? std::errc::invalid_argument : std::errc()};
}
#endif

template <typename Number>
std::optional<Number> read_all(std::string_view text) {
  std::string digits(trim(text));
  std::erase(digits, '_');
  if (digits.starts_with('+')) digits.erase(0, 1);
  Number value{};
  const char* const end = digits.data() + digits.size();
  const auto [stop, problem] = from_text(digits.data(), end, value);
  if (problem != std::errc() || stop != end) return std::nullopt;
  return value;
}

template <typename Number>
std::string shortest_text(Number value) {
#ifdef __EMSCRIPTEN__
  // The tables of std::to_chars would be a tenth of the npm package, which stores no such text.
  return fmt::format("{}", value);
#else
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr};
#endif
}

}  // namespace

double parse_real(std::string_view text) {
  const auto value = read_all<double>(text);
  if (!value || !std::isfinite(*value)) throw Error("expected a number, not {}", in_quotes(text));
  return *value;
}

int64_t parse_integer(std::string_view text) {
  if (const auto exact = read_all<int64_t>(text)) return *exact;
  const auto value = read_all<double>(text);
  if (!value || *value != std::floor(*value)) {
    throw Error("expected a whole number, not {}", in_quotes(text));
  }
  if (std::abs(*value) >= 0x1p63) throw Error("{} is too large", in_quotes(text));
  return static_cast<int64_t>(*value);
}

double parse_duration(std::string_view text) {
  const std::string lower = to_lower(trim(text));
  if (lower == "0") return 0;
  double seconds = 0;
  std::string_view rest = lower;
  do {
    const size_t unit_start = std::min(rest.find_first_of("dhms"), rest.size());
    const size_t unit_end = std::min(rest.find_first_of("0123456789.", unit_start), rest.size());
    const auto amount = read_all<double>(rest.substr(0, unit_start));
    const auto* const unit = std::ranges::find(
        kTimeUnits, trim(rest.substr(unit_start, unit_end - unit_start)), &TimeUnit::name);
    if (!amount || !std::isfinite(*amount) || *amount < 0 || unit == kTimeUnits.end()) {
      throw Error("expected a duration such as 90s, 5m or 2h, not {}", in_quotes(text));
    }
    seconds += *amount * unit->seconds;
    rest.remove_prefix(unit_end);
  } while (!rest.empty());
  return seconds;
}

std::string real_text(double value) { return shortest_text(value); }
std::string real_text(float value) { return shortest_text(value); }

std::string duration_text(double seconds) {
  for (const TimeUnit& unit : kTimeUnits) {
    const double amount = std::round(seconds / unit.seconds);
    if (amount >= 1 && amount * unit.seconds == seconds) {
      return fmt::format("{}{}", static_cast<int64_t>(amount), unit.name);
    }
  }
  return real_text(seconds) + "s";
}

std::string rough_duration(double seconds) {
  const int64_t whole = std::llround(std::clamp(seconds, 0.0, 1e12));
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m {:02}s", whole / 60, whole % 60);
  if (whole < 86400) return fmt::format("{}h {:02}m", whole / 3600, whole / 60 % 60);
  return fmt::format("{}d {:02}h", whole / 86400, whole / 3600 % 24);
}

std::string rough_count(double count) {
  constexpr std::array kSuffixes{"", "k", "M", "G", "T"};
  size_t step = 0;
  for (; count >= 999.5 && step + 1 < kSuffixes.size(); ++step) count /= 1000;
  return fmt::format("{:.3g}{}", count, kSuffixes[step]);
}

}  // namespace gipfel
