#include "harness/report/html/axis.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace gipfel::html {
namespace {

constexpr int kMaxSteps = 8;
constexpr double kPhonePlotWidth = 260;
constexpr double kDigitWidth = 8;
// Below this, a number is as short in full as with a suffix.
constexpr double kLeastAbbreviated = 1e4;

std::string number_text(double value, int digits, bool abbreviate) {
  constexpr std::array kSuffixes{"", "k", "M", "G", "T"};
  size_t thousands = 0;
  if (abbreviate && std::abs(value) < 1e15) {
    for (; std::abs(value) >= 1000; ++thousands) value /= 1000;
  }
  return fmt::format("{:.{}g}{}", value == 0 ? 0 : value, digits, kSuffixes[thousands]);
}

// Returns the smallest of 1, 2 or 5 times a power of ten that is not below `least`.
double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

double margin_around(const Extent& extent) {
  const double span = extent.max - extent.min;
  const double size = std::max(std::abs(extent.min), std::abs(extent.max));
  if (size < 1e-300) return 1;
  if (span > 1e-9 * size) return 0.04 * span;
  return extent.whole ? std::max(1.0, 0.1 * size) : 0.1 * size;
}

}  // namespace

std::string compact_number(double value) {
  return number_text(value, 5, std::abs(value) >= kLeastAbbreviated);
}

void Extent::include(double value) {
  if (!is_drawable(value)) return;
  min = std::min(min, value);
  max = std::max(max, value);
  whole = whole && value == std::floor(value);
}

Axis::Axis(const Extent& extent, int max_steps)
    : start_(extent.min - margin_around(extent)),
      end_(extent.max + margin_around(extent)),
      step_(std::max(round_step((end_ - start_) / max_steps), extent.whole ? 1.0 : 0.0)) {
  // These digits tell any two ticks apart, and are too few to show rounding errors.
  constexpr int kDigits = 12;
  const bool abbreviate = std::max(-start_, end_) >= kLeastAbbreviated;
  const auto last = static_cast<int64_t>(std::floor(end_ / step_));
  for (auto index = static_cast<int64_t>(std::ceil(start_ / step_)); index <= last; ++index) {
    const double value = static_cast<double>(index) * step_;
    ticks_.push_back({value, number_text(value, kDigits, abbreviate)});
  }
}

Axis Axis::vertical(const Extent& extent) {
  Axis axis(extent, kMaxSteps);
  std::swap(axis.start_, axis.end_);
  return axis;
}

Axis Axis::horizontal(const Extent& extent) {
  for (int max_steps = kMaxSteps;; --max_steps) {
    Axis axis(extent, max_steps);
    const double room = kPhonePlotWidth * axis.step_ / (axis.end_ - axis.start_);
    // With fewer than three steps there might be no tick at all.
    if (axis.label_width() + kDigitWidth <= room || max_steps == 3) return axis;
  }
}

double Axis::label_width() const {
  size_t letters = 0;
  for (const Tick& tick : ticks_) letters = std::max(letters, tick.label.size());
  return kDigitWidth * static_cast<double>(letters);
}

}  // namespace gipfel::html
