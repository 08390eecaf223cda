#pragma once

#include "base/value.h"
#include "harness/report/html/page.h"

// A report on several runs compares their settings, and merges repeats.
namespace gipfel {

// Finds which runs are repeats of one setting, and how the settings differ.
class Comparison {
 public:
  void add(const std::string& name, const Value& settings);

  // Returns the run's name, or one name for all the runs that differ from it only by their seeds.
  std::string setting_name(size_t run) const;
  // Returns a table with a column for each setting. Runs of different kinds are not compared.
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

// Interpolates between `points`, which are in order of x. Beyond either end the height is constant.
double height_at(const std::vector<Point>& points, double x);

}  // namespace gipfel
