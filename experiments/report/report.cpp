#include "experiments/report/report.h"

#include <algorithm>

#include "base/numbers.h"
#include "experiments/report/run_data.h"
#include "experiments/run/run_folder.h"
#include "experiments/yaml.h"

namespace gipfel {
namespace {

RunData read_run(const Path& folder) {
  check_is_run_folder(folder);
  const Path summary = folder / "summary.json";
  const Path metrics = folder / "metrics.jsonl";
  RunData run{canonical(folder).filename().string(),
              read_text_file(folder / "config.yaml", kMaxYamlBytes),
              parse_json(read_file(summary, kMaxJsonBytes), summary.string()),
              {}};
  const std::string text = size_or_zero(metrics) > 0 ? read_text_file(metrics, kMaxJsonBytes) : "";
  auto lines = split(text, '\n');
  lines.pop_back();  // Empty, or a line that is still being written.
  for (const std::string_view line : lines) {
    if (trim(line).empty()) continue;
    try {
      run.metrics.push_back(parse_json(line, metrics.string()));
    } catch (const Error&) {
      ++run.damaged_lines;
    }
  }
  return run;
}

std::string description(const RunData& run) {
  return fmt::format("{}, {} after {}, Gipfel {}", run.summary.at("kind").get<std::string>(),
                     run.summary.at("status").get<std::string>(),
                     rough_duration(run.summary.at("timing").value("seconds", 0.0)),
                     run.summary.at("program").get<std::string>());
}

}  // namespace

std::string report_html(const std::vector<Path>& run_folders) {
  std::vector<RunData> runs;
  std::vector<std::string> names;
  for (const Path& folder : run_folders) {
    RunData run = read_run(folder);
    if (std::ranges::count(names, run.name) > 0) run.name = folder.string();
    names.push_back(run.name);
    runs.push_back(std::move(run));
  }
  return reading_json("the summary or the metrics of " + join(names, ", "), [&] {
    const bool is_one = runs.size() == 1;
    Page page;
    page.title = join(names, " · ");
    page.subtitle = is_one ? description(runs.front()) : fmt::format("{} runs", runs.size());
    for (const RunData& run : runs) {
      page.answers.push_back((is_one ? "" : run.name + ": ") +
                             run.summary.at("answer").get<std::string>());
      for (const Json& warning : run.summary.value("warnings", Json::array()))
        page.warnings.push_back(
            fmt::format("{}: {}.", is_one ? "Warning" : run.name, warning.get<std::string>()));
      if (run.damaged_lines > 0) {
        page.warnings.push_back(
            fmt::format("{}: the plots leave out the damaged lines of metrics.jsonl ({}).",
                        is_one ? "Warning" : run.name, run.damaged_lines));
      }
      page.listings.push_back({is_one ? "Settings" : "Settings of " + run.name, run.config});
    }
    page.charts = rating_charts(runs);
    std::ranges::move(metric_charts(runs), std::back_inserter(page.charts));
    add_results(runs, page);
    add_balance_results(runs, page);
    return render_html(page);
  });
}

}  // namespace gipfel
