#include "runs/report/report.h"

#include "base/numbers.h"
#include "runs/yaml/yaml.h"

namespace gipfel {
namespace {

// Null if there is none: a damaged line of a log can still be JSON.
Json member(const Json& json, const std::string& path) {
  const Json::json_pointer pointer(path);
  return json.contains(pointer) ? json[pointer] : Json();
}

double number_at(const Json& json, const std::string& path) {
  const Json found = member(json, path);
  return found.is_number() ? found.get<double>() : NAN;
}

}  // namespace

Report::Report(const std::vector<ReportedRun>& runs) {
  std::vector<std::string> names;
  for (const auto& [folder, summary, findings] : runs) {
    name_ = canonical(folder).filename().string();
    if (std::ranges::count(names, name_) > 0) name_ = folder.string();
    names.push_back(name_);
    prefix = runs.size() > 1 ? name_ + ": " : "";
    findings_ = findings.get();

    page.subtitle = runs.size() > 1
                        ? fmt::format("{} runs", runs.size())
                        : fmt::format("{}, {} after {}, Gipfel {}", summary.kind, summary.status,
                                      rough_duration(summary.seconds()), summary.program);
    page.answers.push_back(prefix + summary.answer);
    auto warnings = summary.warnings;
    if (const int damaged = read_metrics(folder / "metrics.jsonl"); damaged > 0)
      warnings.push_back(
          fmt::format("the plots leave out the damaged lines of metrics.jsonl ({})", damaged));
    for (const std::string& warning : warnings)
      page.warnings.push_back((prefix.empty() ? "Warning: " : prefix) + warning + ".");
    findings->draw(*this);
    page.listings.push_back({prefix.empty() ? "Settings" : "Settings of " + name_,
                             read_text_file(folder / "config.yaml", kMaxYamlBytes)});
    ++colour;
  }
  page.title = join(names, " · ");
}

// Returns how many lines are damaged.
int Report::read_metrics(const Path& path) {
  metrics_.clear();
  const std::string text = size_or_zero(path) > 0 ? read_text_file(path, kMaxJsonBytes) : "";
  auto lines = split(text, '\n');
  lines.pop_back();  // Empty, or a line that is still being written.
  int damaged = 0;
  for (const std::string_view line : lines) {
    try {
      if (!trim(line).empty()) metrics_.push_back(parse_json(line, path.string()));
    } catch (const Error&) {
      ++damaged;
    }
  }
  return damaged;
}

void Report::plot(const MetricPlot& plot, const LineChart& blank) {
  std::vector<Series>& all = chart(blank).series;
  const auto add = [&](const std::string& part, bool is_held_out, double x, const Json& y) {
    const std::string name =
        (part.empty() ? name_ : prefix + part) + (is_held_out ? ", held out" : "");
    auto series = std::ranges::find(all, name, &Series::name);
    if (series == all.end()) {
      const auto solid = static_cast<int>(std::ranges::count(all, false, &Series::dashed));
      series = all.insert(series, {name, {}, is_held_out, solid - (is_held_out ? 1 : 0)});
    }
    const auto scaled = [&](const char* key) { return plot.y_scale * number_at(y, key); };
    series->points.push_back(
        {x, scaled(y.is_object() ? "/value" : ""), scaled("/low"), scaled("/high")});
  };
  for (const Json& line : metrics_) {
    const Json y = member(line, plot.field);
    if (member(line, "/event") != plot.event || y.is_null()) continue;
    const double x = number_at(line, plot.x_field);
    if (y.is_object() && !y.contains("low")) {
      for (const auto& item : y.items())
        add(findings_->description(item.key()), false, x, item.value());
      continue;
    }
    const std::string part = line.contains("depth") ? "depth " + line["depth"].dump() : "";
    add(part, false, x, y);
    if (const Json held_out = member(line, "/held_out" + plot.field); !held_out.is_null())
      add(part, true, x, held_out);
  }
}

}  // namespace gipfel
