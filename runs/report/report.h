#pragma once

#include "runs/report/findings.h"
#include "runs/report/html/page.h"
#include "runs/report/summary.h"

namespace gipfel {

struct ReportedRun {
  Path folder;
  Summary summary;
  std::shared_ptr<const Findings> findings;
};

// A plot of one field of one event in metrics.jsonl: a number, an estimate, or a map of numbers.
struct MetricPlot {
  std::string event;
  std::string field;  // as a JSON pointer
  std::string x_field;
  double y_scale = 1;
};

// One page, on which each run's findings draw in turn. A table or a chart with the title of an
// earlier one is that one, so runs are laid over each other. References last until the next call.
class Report {
 public:
  explicit Report(const std::vector<ReportedRun>& runs);
  std::string html() const { return render_html(page); }

  Table& table(const Table& blank) { return titled(page.tables, blank); }
  IntervalChart& intervals(const IntervalChart& blank) { return titled(page.intervals, blank); }
  LineChart& chart(const LineChart& blank) { return titled(page.charts, blank); }
  void plot(const MetricPlot& plot, const LineChart& blank);

  Page page;
  // Of the run that is drawing. The prefix is its name, if there are several.
  std::string prefix;
  int colour = 0;

 private:
  template <typename Part>
  static Part& titled(std::vector<Part>& parts, const Part& blank) {
    const auto found = std::ranges::find(parts, blank.title, &Part::title);
    return found != parts.end() ? *found : parts.emplace_back(blank);
  }
  int read_metrics(const Path& path);

  std::string name_;
  const Findings* findings_ = nullptr;
  std::vector<Json> metrics_;
};

}  // namespace gipfel
