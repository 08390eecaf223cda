#pragma once

#include <cmath>
#include <limits>
#include <string>
#include <vector>

namespace gipfel::html {

// A drawable value is finite, with room to take differences.
inline bool is_drawable(double value) { return std::abs(value) < 1e300; }

// Returns a text such as `0.25`, `1500` or `1.2M`, with at most five significant digits.
std::string compact_number(double value);

// The range of the drawable values that it was given.
struct Extent {
  double min = std::numeric_limits<double>::infinity();
  double max = -std::numeric_limits<double>::infinity();
  bool whole = true;  // Counts get no ticks between them.

  void include(double value);
};

struct Tick {
  double value = 0;
  std::string label;
};

// A linear scale that reaches a little beyond its extent, which must hold a value.
class Axis {
 public:
  static Axis vertical(const Extent& extent);
  // A horizontal axis has only as many ticks as fit side by side on a phone.
  static Axis horizontal(const Extent& extent);

  // Returns the value's place, measured from the left or the top of the plot.
  double percent(double value) const { return 100 * (value - start_) / (end_ - start_); }

  const std::vector<Tick>& ticks() const { return ticks_; }
  double step() const { return step_; }
  // Returns the widest label's width in pixels. It errs high, since the reader's font is unknown.
  double label_width() const;

 private:
  Axis(const Extent& extent, int max_steps);

  double start_;
  double end_;
  double step_;
  std::vector<Tick> ticks_;
};

}  // namespace gipfel::html
