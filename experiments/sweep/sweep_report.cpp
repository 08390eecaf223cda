#include "base/csv.h"
#include "experiments/match/match.h"
#include "experiments/sweep/sweep.h"
#include "harness/report/report.h"

namespace gipfel {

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
  for (const VariantResult& row : result.variants.value_or(std::vector<VariantResult>())) {
    const std::string name = report.prefix + row.variant;
    std::string elo = "-";  // Another ladder's rating is on another scale.
    std::string behind = "-";
    if (const auto& gap = row.behind_best) {
      elo = fmt::format("{:.0f}", row.elo);
      behind = gap->low && gap->high ? interval_text({gap->value, *gap->low, *gap->high}, 1, 0)
                                     : fmt::format("{:.0f}", gap->value);
      report
          .intervals({"Variants", "Elo against classic",
                      "Marks are single seeds; bars are one standard deviation between them."})
          .rows.push_back({name + (row.dropped ? " (dropped)" : ""), row.elo,
                           row.elo - row.seed_spread, row.elo + row.seed_spread, row.seeds,
                           report.colour});
    }
    report
        .table({"Variants",
                {"Variant", "Number", "Elo", "Spread between seeds",
                 "Behind the best (95% interval)", "Training"}})
        .rows.push_back({name, std::to_string(row.number), elo,
                         fmt::format("{:.0f}", row.seed_spread), behind,
                         row.dropped ? row.dropping_text() : "every stage"});
  }
  report.plot({"sweep", "/elo", "/stage"}, {"Ratings by stage", "Stage", "Elo, mean of the seeds"});
}

}  // namespace gipfel
