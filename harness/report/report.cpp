#include "harness/report/report.h"

#include "base/numbers.h"
#include "harness/report/comparison.h"
#include "harness/report/html/markup.h"
#include "harness/yaml/yaml.h"

namespace gipfel {
namespace {

// Returns null if the member is missing, since a damaged line of a log can still be JSON.
Json member(const Json& json, const std::string& path) {
  const Json::json_pointer pointer(path);
  return json.contains(pointer) ? json[pointer] : Json();
}

double number_at(const Json& json, const std::string& path) {
  const Json found = member(json, path);
  return found.is_number() ? found.get<double>() : NAN;
}

const std::array<RunAxis, 4> run_axes{
    {{"time", "/seconds", "Run time (seconds)"},
     {"games", "/games", "Games"},
     {"samples", "/samples", "Samples"},
     {"cpu_time", "/cpu_seconds", "Processor time (minutes)", 1.0 / 60}}};

std::vector<std::string> names_of(const std::vector<ReportedRun>& runs) {
  std::vector<std::string> names;
  for (const ReportedRun& run : runs) {
    const std::string name = canonical(run.folder).filename().string();
    names.push_back(std::ranges::count(names, name) > 0 ? run.folder.string() : name);
  }
  return names;
}

// A held-out series has the colour of the one before it.
void assign_colours(LineChart& chart) {
  for (int colour = -1; Series& series : chart.series)
    series.colour = colour += series.dashed ? 0 : 1;
}

}  // namespace

std::vector<std::string> run_axis_names() {
  std::vector<std::string> names(run_axes.size());
  std::ranges::transform(run_axes, names.begin(), &RunAxis::name);
  return names;
}

const RunAxis& run_axis(const std::string& name) {
  const auto* const found = std::ranges::find(run_axes, name, &RunAxis::name);
  return found != run_axes.end() ? *found : run_axes.front();
}

Report::Report(const std::vector<ReportedRun>& runs, std::string axis)
    : chosen_axis(std::move(axis)) {
  const auto names = names_of(runs);
  page.title = join(names, " · ");
  if (runs.size() == 1) {
    const Summary& summary = runs.front().summary;
    page.subtitle = fmt::format("{}, {} after {}, Gipfel {}", summary.kind, summary.status,
                                rough_duration(summary.seconds()), summary.program);
    line_name_ = names.front();
    draw(runs.front());
    page.listings.push_back(
        {"Settings", read_text_file(runs.front().folder / "config.yaml", kMaxYamlBytes)});
  } else {
    page.subtitle = fmt::format("{} runs", runs.size());
    Comparison comparison;
    for (size_t i = 0; i < runs.size(); ++i)
      comparison.add(names[i], load_yaml_file(runs[i].folder / "config.yaml"));
    page.tables.push_back(comparison.differences());
    for (size_t i = 0; i < runs.size(); ++i, ++colour) {
      prefix = names[i] + ": ";
      line_name_ = comparison.setting_name(i);
      line_prefix = line_name_ + ": ";
      draw(runs[i]);
    }
    std::ranges::for_each(page.charts, merge_repeats);
  }
  std::ranges::for_each(page.charts, assign_colours);
}

void Report::draw(const ReportedRun& run) {
  run_ = &run;
  metrics_ = Metrics::read(run.folder);
  page.answers.push_back(prefix + run.summary.answer);
  auto warnings = run.summary.warnings;
  if (metrics_.damaged > 0) {
    warnings.push_back(fmt::format("the plots leave out the damaged lines of metrics.jsonl ({})",
                                   metrics_.damaged));
  }
  if (!chosen_axis.empty() && std::isnan(place_on(run_axis(chosen_axis), 0)))
    warnings.push_back("it has no rounds that can be plotted against " + chosen_axis);
  for (const std::string& warning : warnings)
    page.warnings.push_back((prefix.empty() ? "Warning: " : prefix) + warning + ".");
  run.findings->draw(*this);
}

void Report::draw_part(const Path& part, const std::string& name,
                       const std::function<void()>& plots) {
  Metrics own_metrics = std::exchange(metrics_, Metrics::read(run_->folder / part));
  std::string own_name = std::exchange(line_name_, prefix + name);
  plots();
  metrics_ = std::move(own_metrics);
  line_name_ = std::move(own_name);
}

std::string Report::address_of(const Path& file) const {
  return html::percent_encoded((run_->link_base / file).string(), "/-.");
}

double Report::place_on(const RunAxis& axis, double games) const {
  std::vector<Point> rounds{{0, 0}};
  for (const Json& line : metrics_.lines) {
    const Point round{number_at(line, "/games"), number_at(line, axis.field)};
    if (member(line, "/event") == "round" && round.x > rounds.back().x && !std::isnan(round.y))
      rounds.push_back(round);
  }
  return rounds.size() > 1 ? axis.scale * height_at(rounds, games) : NAN;
}

void Report::plot(const MetricPlot& plot, const LineChart& blank) {
  const RunAxis& axis = run_axis(chosen_axis);
  const auto place_of = [&](const Json& line) {
    if (!plot.x_field.empty()) return number_at(line, plot.x_field);
    const double own = axis.scale * number_at(line, axis.field);
    return std::isnan(own) && line.contains("depth") ? place_on(axis, number_at(line, "/games"))
                                                     : own;
  };
  std::vector<Series> all;
  const auto add = [&](const std::string& part, bool is_held_out, double x, const Json& y) {
    const std::string name =
        (part.empty() ? line_name_ : line_prefix + part) + (is_held_out ? ", held out" : "");
    auto series = std::ranges::find(all, name, &Series::name);
    if (series == all.end()) series = all.insert(series, {name, {}, is_held_out});
    const auto scaled = [&](const char* key) { return plot.y_scale * number_at(y, key); };
    series->points.push_back(
        {x, scaled(y.is_object() ? "/value" : ""), scaled("/low"), scaled("/high")});
  };
  for (const Json& line : metrics_.lines) {
    const Json y = member(line, plot.field);
    if (member(line, "/event") != plot.event || y.is_null()) continue;
    const double x = place_of(line);
    if (y.is_object() && !y.contains("low")) {
      for (const auto& item : y.items())
        add(run_->findings->description(item.key()), false, x, item.value());
      continue;
    }
    const std::string part = line.contains("depth") ? "depth " + line["depth"].dump() : "";
    add(part, false, x, y);
    if (const Json held_out = member(line, "/held_out" + plot.field); !held_out.is_null())
      add(part, true, x, held_out);
  }
  LineChart& drawn = chart(blank);
  if (plot.x_field.empty()) drawn.x_label = axis.label;
  drawn.series.insert(drawn.series.end(), all.begin(), all.end());
}

}  // namespace gipfel
