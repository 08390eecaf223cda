#include <algorithm>

#include "experiments/balance/balance.h"
#include "experiments/balance/verdict.h"
#include "harness/report/report.h"

namespace gipfel {
namespace {

// A result that depends on the player always gets its plot, and others until there are this many.
constexpr size_t kMostCharts = 8;

Point point_of(double search_factor, const WinRate& rate) {
  return {std::log2(search_factor), 100 * rate.white_win_rate.value_or(NAN), 100 * rate.low,
          100 * rate.high};
}

void draw_by_strength(Report& report, const std::string& name, const PanelResult& panel) {
  LineChart chart{
      "By model and strength: " + name,
      "Doublings from the search that was asked for",
      "White's win rate (%)",
      "The band is the panel's 95% interval, which covers the spread between its models.",
      {},
      {{"even", 50}}};
  Series& all = chart.series.emplace_back(Series{.name = "the panel", .is_band = true});
  for (const StrengthResult& each : panel.strengths)
    all.points.push_back(point_of(each.search_factor, each.rate));
  for (const ModelResult& model : panel.models) {
    Series& line = chart.series.emplace_back(Series{.name = model.model, .dashed = true});
    for (const StrengthResult& each : model.strengths) {
      const Point point = point_of(each.search_factor, each.rate);
      line.points.push_back({point.x, point.y});
    }
  }
  report.page.charts.push_back(std::move(chart));
}

std::string change_text(const std::optional<Estimate>& change) {
  if (!change) return "–";
  return fmt::format("{:+.1f} ({:+.1f} to {:+.1f})", 100 * change->value, 100 * change->low,
                     100 * change->high);
}

}  // namespace

IntervalRow interval_row(const std::string& label, const WinRate& rate, int colour,
                         const std::optional<PanelResult>& panel) {
  IntervalRow row{
      label, 100 * rate.white_win_rate.value_or(NAN), 100 * rate.low, 100 * rate.high, {}, colour};
  if (!panel) return row;
  for (const ModelResult& model : panel->models)
    row.marks.push_back(100 * model.rate.white_win_rate.value_or(NAN));
  return row;
}

void draw_players(Report& report, const std::string& name, const RowResult& row) {
  if (row.panel && row.panel->strengths.size() > 1 &&
      (row.fairness.verdict == verdicts::kDependsOnPlayer ||
       report.page.charts.size() < kMostCharts))
    draw_by_strength(report, name, *row.panel);
  if (!row.competence) return;
  Table& table = report.table({"Checks of the models",
                               {"Variant", "Positions trained", "Score against classic",
                                "Points moved by more search", "Points moved by training"}});
  for (const CompetenceCheck& check : row.competence->checks) {
    const bool is_by_adapt = row.competence->adapted && row.competence->checks.size() == 1;
    const std::vector<std::string> cells{
        report.prefix + row.variant,
        is_by_adapt ? "as adapt says" : rough_count(static_cast<double>(check.positions)),
        fmt::format("{:.0f}% at depth {}", 100 * check.against_classic.score.value,
                    check.classic_depth),
        change_text(check.moved_by_search), change_text(check.moved_by_training)};
    // The rows of one variant share their checks.
    if (std::ranges::count(table.rows, cells) == 0) table.rows.push_back(cells);
  }
}

}  // namespace gipfel
