#include "base/csv.h"
#include "experiments/match/match.h"
#include "experiments/sweep/sweep.h"
#include "harness/report/comparison.h"
#include "harness/report/report.h"

namespace gipfel {
namespace {

void draw_standing(Report& report, const VariantResult& row, double highest) {
  const std::string name = report.prefix + row.variant;
  std::string elo = "-";  // Another ladder's rating is on another scale.
  std::string behind = "-";
  if (const auto& gap = row.behind_best) {
    elo = fmt::format("{:.0f}", row.elo);
    behind = gap->low && gap->high ? interval_text({gap->value, *gap->low, *gap->high}, 1, 0)
                                   : fmt::format("{:.0f}", gap->value);
    std::vector<double> marks = row.seeds;
    for (double& mark : marks) mark -= highest;
    report
        .intervals({"Variants",
                    "Elo against the highest rated",
                    "Bars are 95% intervals that hold for all variants at once. Rings are seeds.",
                    {},
                    0})
        .rows.push_back({name + (row.dropped ? " (dropped)" : ""), -gap->value,
                         -gap->high.value_or(NAN), -gap->low.value_or(NAN), marks, report.colour});
  }
  report
      .table({"Variants",
              {"Variant", "Number", "Elo against classic", "Spread between seeds",
               "Behind the first (95% interval)", "Training"}})
      .rows.push_back({name, std::to_string(row.number), elo,
                       fmt::format("{:.0f}", row.seed_spread), behind,
                       row.dropped ? row.dropping_text() : "every stage"});
}

// Each trial's losses are against targets of its own, so they do not compare. These curves do.
void draw_trials(Report& report, const VariantResult& row) {
  constexpr auto kOnSuite =
      "Every trial is measured on the same positions, against one deep search. Lower is better.";
  for (size_t seed = 0; seed < row.seeds.size(); ++seed) {
    const Path trial = Path(kTrialsFolder) / trial_name(row.number - 1, seed);
    report.draw_part(trial, row.variant, [&] {
      report.plot({"diagnosis", "/value_error", ""},
                  {"Value error", "", "Squared error", kOnSuite});
      report.plot({"diagnosis", "/policy_regret", ""},
                  {"Policy regret", "", "Value lost by its first choice", kOnSuite});
    });
    Table& table = report.table({"Trials", {"Variant", "Seed", "Elo against classic", "Report"}});
    const std::string link = report.prefix + trial.filename().string();
    table.rows.push_back({report.prefix + row.variant, std::to_string(seed + 1),
                          row.behind_best ? fmt::format("{:.0f}", row.seeds[seed]) : "-", link});
    table.links[link] = report.address_of(trial / "report.html");
  }
}

// A sweep that has grown rates its last stage again, and the later rating stands.
void draw_stages(Report& report) {
  const LineChart blank{"Ratings by stage", "Stage", "Elo against classic, mean of the seeds"};
  report.plot({"sweep", "/elo", "/stage"}, blank);
  for (Series& series : report.chart(blank).series) {
    std::map<double, Point> latest;
    for (const Point& point : std::exchange(series.points, {})) latest[point.x] = point;
    for (const auto& [stage, point] : latest) series.points.push_back(point);
  }
}

}  // namespace

std::string VariantResult::dropping_text() const {
  if (!dropped) return "";
  return fmt::format("dropped after stage {}", stage) +
         (behind_when_dropped ? fmt::format(", {:.0f} Elo behind then", *behind_when_dropped) : "");
}

std::map<std::string, std::string> SweepFindings::files() const {
  std::string text = "number,variant,seed,elo,stage,dropped\n";
  for (const VariantResult& row : result.variants.value_or(std::vector<VariantResult>())) {
    for (size_t seed = 0; const double elo : row.seeds)
      text += fmt::format("{},{},{},{:.1f},{},{}\n", row.number, csv_text(row.variant), ++seed, elo,
                          row.stage, row.dropped ? "yes" : "no");
  }
  return {{"variants.csv", text}};
}

void SweepFindings::draw(Report& report) const {
  auto rows = result.variants.value_or(std::vector<VariantResult>());
  for (const VariantResult& row : rows) draw_standing(report, row, rows.front().elo);
  draw_stages(report);
  std::ranges::sort(rows, {}, &VariantResult::number);  // Each keeps its colour in every chart.
  for (const VariantResult& row : rows) draw_trials(report, row);
  // A report on several runs does this itself, at its end.
  if (report.prefix.empty()) std::ranges::for_each(report.page.charts, merge_repeats);
}

}  // namespace gipfel
