#pragma once

#include "base/value.h"
#include "harness/report/html/page.h"

// What a report on several runs adds.
namespace gipfel {

// Which runs are repeats of one setting, and how the settings differ.
class Comparison {
 public:
  void add(const std::string& name, const Value& settings);

  // The run's name; or, if others differ from it only by their seeds, one name for them all.
  std::string setting_name(size_t run) const;
  // A column for each setting. Runs of different kinds are not held against each other.
  Table differences() const;

 private:
  using Keys = std::vector<std::pair<std::string, std::string>>;  // dotted paths and their values

  struct Group {
    Keys keys;  // but for the seed
    std::vector<std::string> runs;
    std::vector<std::string> seeds;

    std::string name() const;
    std::string value(const std::string& path) const;
  };

  std::vector<Group> groups_;
  std::vector<size_t> group_of_run_;
};

// Series of one name become their mean, in a band from the lowest to the highest, over the stretch
// that all of them cover.
void merge_repeats(LineChart& chart);

// On the line through `points`, which are in order of x; level beyond its ends.
double height_at(const std::vector<Point>& points, double x);

}  // namespace gipfel
