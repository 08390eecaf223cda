#pragma once

#include <functional>

#include "harness/report/findings.h"
#include "harness/report/html/page.h"
#include "harness/report/metrics.h"
#include "harness/report/summary.h"

namespace gipfel {

struct ReportedRun {
  Path folder;
  Summary summary;
  std::shared_ptr<const Findings> findings;
  Path link_base{};  // Links reach the folder by this path. It is empty for a page in that folder.
};

// An x axis that training and self-play can be plotted against.
struct RunAxis {
  std::string name;
  std::string field;  // of the metrics, as a JSON pointer
  std::string label;
  double scale = 1;
};
std::vector<std::string> run_axis_names();
const RunAxis& run_axis(const std::string& name);

// A plot of one field of one event in metrics.jsonl: a number, an estimate, or a map of numbers.
struct MetricPlot {
  std::string event;
  std::string field;    // as a JSON pointer
  std::string x_field;  // if empty, that of the report's RunAxis, which also labels the chart
  double y_scale = 1;
};

// One page, on which each run's findings draw in turn. A table or a chart with the title of an
// earlier one is that one, so runs are laid over each other. References last until the next call.
class Report {
 public:
  // `axis` names a RunAxis, or is empty for the usual ones.
  explicit Report(const std::vector<ReportedRun>& runs, std::string axis = "");
  std::string html() const { return render_html(page); }

  Table& table(const Table& blank) { return titled(page.tables, blank); }
  IntervalChart& intervals(const IntervalChart& blank) { return titled(page.intervals, blank); }
  LineChart& chart(const LineChart& blank) { return titled(page.charts, blank); }
  void plot(const MetricPlot& plot, const LineChart& blank);
  // Calls `plots` with the metrics of a run below this one, whose lines get that name.
  void draw_part(const Path& part, const std::string& name, const std::function<void()>& plots);
  // Returns the address of a file of the run that is drawing.
  std::string address_of(const Path& file) const;
  // Returns where the run was on that axis after so many games, or NaN if its metrics do not say.
  double place_on(const RunAxis& axis, double games) const;

  Page page;
  const std::string chosen_axis;
  // These describe the run that is drawing. The prefix is its name, if there are several runs.
  std::string prefix;
  std::string line_prefix;  // Runs that differ only by their seeds share it, and so one line.
  int colour = 0;

 private:
  template <typename Part>
  static Part& titled(std::vector<Part>& parts, const Part& blank) {
    const auto found = std::ranges::find(parts, blank.title, &Part::title);
    return found != parts.end() ? *found : parts.emplace_back(blank);
  }
  void draw(const ReportedRun& run);

  std::string line_name_;
  const ReportedRun* run_ = nullptr;
  Metrics metrics_;
};

}  // namespace gipfel
