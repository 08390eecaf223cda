#include "harness/report/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "harness/yaml/yaml.h"

namespace gipfel {
namespace {

constexpr auto kAbsent = "–";

void flatten(const Value& value, const std::string& path,
             std::vector<std::pair<std::string, std::string>>& keys) {
  const bool has_parts = !value.items.empty() && (value.is_map() || value.items.front().is_map());
  if (!has_parts || path == "rules") {
    keys.emplace_back(path, yaml_text(value, YamlStyle::kOneLine));
    return;
  }
  for (size_t i = 0; const Value& item : value.items) {
    const std::string key = value.is_map() ? item.key : std::to_string(i++);
    flatten(item, path.empty() ? key : fmt::format("{}.{}", path, key), keys);
  }
}

std::vector<Point> mean_and_range(const std::vector<std::vector<Point>>& lines) {
  std::set<double> places;
  for (const auto& line : lines) {
    for (const Point& point : line) places.insert(point.x);
  }
  for (const auto& line : lines)
    std::erase_if(places, [&](double x) { return x < line.front().x || x > line.back().x; });
  std::vector<Point> points;
  for (const double x : places) {
    Point& point = points.emplace_back(Point{x, 0, HUGE_VAL, -HUGE_VAL});
    for (const auto& line : lines) {
      const double y = height_at(line, x);
      point = {x, point.y + y / static_cast<double>(lines.size()), std::min(point.low, y),
               std::max(point.high, y)};
    }
  }
  return points;
}

}  // namespace

std::string Comparison::Group::name() const {
  return runs.size() == 1 ? runs.front()
                          : fmt::format("{} ({} seeds)", join(runs, ", "), runs.size());
}

std::string Comparison::Group::value(const std::string& path) const {
  const auto found = std::ranges::find(keys, path, &Keys::value_type::first);
  return found != keys.end() ? found->second : kAbsent;
}

void Comparison::add(const std::string& name, const Value& settings) {
  Group own;
  flatten(settings, "", own.keys);
  const std::string seed = own.value("seed");
  std::erase_if(own.keys, [](const auto& key) { return key.first == "seed"; });
  auto group = std::ranges::find(groups_, own.keys, &Group::keys);
  if (group == groups_.end()) group = groups_.insert(group, own);
  group->runs.push_back(name);
  group->seeds.push_back(seed);
  group_of_run_.push_back(group - groups_.begin());
}

std::string Comparison::setting_name(size_t run) const {
  return groups_[group_of_run_[run]].name();
}

Table Comparison::differences() const {
  Table table{"Settings that differ", {"Setting"}, {{"seed"}}};
  std::vector<std::string> paths;
  for (const Group& group : groups_) {
    table.columns.push_back(join(group.runs, ", "));
    table.rows.front().push_back(join(group.seeds, ", "));
    for (const auto& [path, value] : group.keys) {
      const bool differs = std::ranges::any_of(groups_, [&, &at = path](const Group& other) {
        return other.value(at) != group.value(at) &&
               (at == "kind" || other.value("kind") == group.value("kind"));
      });
      if (differs && std::ranges::count(paths, path) == 0) paths.push_back(path);
    }
  }
  for (const std::string& path : paths) {
    auto& row = table.rows.emplace_back(1, path);
    for (const Group& group : groups_) row.push_back(group.value(path));
  }
  return table;
}

void merge_repeats(LineChart& chart) {
  bool has_merged = false;
  for (size_t i = 0; i < chart.series.size(); ++i) {
    const std::string name = chart.series[i].name;
    std::vector<std::vector<Point>> lines;
    for (const Series& series : chart.series) {
      if (series.name != name) continue;
      std::vector<Point> line = series.points;
      std::erase_if(line, [](const Point& at) { return !std::isfinite(at.x + at.y); });
      std::ranges::stable_sort(line, {}, &Point::x);
      if (!line.empty()) lines.push_back(std::move(line));
    }
    if (lines.size() < 2) continue;
    auto points = mean_and_range(lines);
    if (points.empty()) continue;
    chart.series[i].points = std::move(points);
    chart.series[i].is_band = has_merged = true;
    const auto later = chart.series.begin() + static_cast<ptrdiff_t>(i) + 1;
    chart.series.erase(std::remove_if(later, chart.series.end(),
                                      [&](const Series& series) { return series.name == name; }),
                       chart.series.end());
  }
  if (has_merged)
    chart.note += " Seeds are drawn as their mean, in a band from the lowest to the highest.";
}

double height_at(const std::vector<Point>& points, double x) {
  const auto after = std::ranges::lower_bound(points, x, {}, &Point::x);
  if (after == points.end()) return points.back().y;
  if (after == points.begin()) return after->y;
  const Point& before = *std::prev(after);
  return std::lerp(before.y, after->y, (x - before.x) / (after->x - before.x));
}

}  // namespace gipfel
