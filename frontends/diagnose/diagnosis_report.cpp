#include "frontends/diagnose/diagnose.h"
#include "harness/report/html/page.h"

namespace gipfel {
namespace {

using Cells = std::vector<std::string>;

Cells figure_cells(std::string label, const SuiteFigures& figures) {
  if (figures.positions == 0) return {std::move(label), "-", "-", "-"};
  return {std::move(label), fmt::format("{:.4f}", figures.value_error),
          fmt::format("{:.4f}", figures.policy_regret), fmt::format("{:.2f}", figures.calibration)};
}

Estimate as_percentages(const Estimate& difference, double baseline) {
  const double scale = 100 / baseline;
  return {scale * difference.value, scale * difference.low, scale * difference.high};
}

// Gives the changes in the value's error and in the policy's regret, from the first model's.
std::vector<Estimate> changes(const ModelDiagnosis& model, const ModelDiagnosis& first) {
  if (!model.against_first) return {};
  const PairedDifference difference = *model.against_first;
  return {as_percentages(difference.value_error, first.overall.value_error),
          as_percentages(difference.policy_regret, first.overall.policy_regret)};
}

std::vector<Table> tables_of(const Diagnosis& diagnosis) {
  const ModelDiagnosis& first = diagnosis.models.front();
  Table overall{"On the suite (less error and regret are better; calibration is best at 1)",
                {"Model", "Value error", "Policy regret", "Calibration", "Live units", "Simulation",
                 "Temperature"}};
  const bool shows_quick = std::ranges::any_of(diagnosis.models, [](const ModelDiagnosis& each) {
    return each.quick_value_error.has_value();
  });
  if (shows_quick) overall.columns.emplace_back("Quick value error");
  Table differences{"Change from " + first.model + ", with 95% intervals",
                    {"Model", "Value error", "Policy regret"}};
  Table phases{"By phase of the game", {"Model", "Value error", "Policy regret", "Calibration"}};
  Table games{
      "On the run's newest games",
      {"Model", "Value loss", "Policy loss", "Targets' entropy", "Divergence", "Overturned"}};
  for (const ModelDiagnosis& each : diagnosis.models) {
    Cells& row = overall.rows.emplace_back(figure_cells(each.model, each.overall));
    row.push_back(each.live_share ? fmt::format("{:.0f}%", 100 * *each.live_share) : "-");
    row.push_back(fmt::format("{:.3g} us", 1e6 * each.seconds_per_simulation));
    row.push_back(fmt::format("{:.2f}", each.suited_temperature));
    if (shows_quick)
      row.push_back(each.quick_value_error ? fmt::format("{:.4f}", *each.quick_value_error) : "-");
    for (const std::string_view phase : kPhases) {
      phases.rows.push_back(figure_cells(fmt::format("{}, {}", each.model, phase),
                                         each.phases.at(std::string(phase))));
    }
    Cells cells{each.model};
    for (const auto [value, low, high] : changes(each, first))
      cells.push_back(fmt::format("{:+.1f}% ({:+.1f} to {:+.1f})", value, low, high));
    if (cells.size() > 1) differences.rows.push_back(cells);
    if (const auto& fit = each.shards) {
      games.rows.push_back({each.model, fmt::format("{:.4f}", fit->value_loss),
                            fmt::format("{:.3f}", fit->policy_loss),
                            fmt::format("{:.3f}", fit->target_entropy),
                            fmt::format("{:.3f}", fit->divergence),
                            fmt::format("{:.1f}%", 100 * fit->overturned_share)});
    }
  }
  std::vector tables{overall, differences, phases, games};
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

std::string suite_text(const Diagnosis& diagnosis) {
  return fmt::format("The suite has {} positions ({}), {}.",
                     diagnosis.models.front().overall.positions, diagnosis.rules, diagnosis.labels);
}

std::string table_text(Table table) {
  table.rows.insert(table.rows.begin(), table.columns);
  std::vector<size_t> widths(table.columns.size());
  for (const Cells& row : table.rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text = printable(table.title) + ":\n";
  for (const Cells& row : table.rows) {
    text += fmt::format("  {:<{}}", printable(row.front()), widths.front());
    for (size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string diagnosis_text(const Diagnosis& diagnosis) {
  std::string text = printable(suite_text(diagnosis)) + '\n';
  for (const std::string& warning : diagnosis.warnings)
    text += fmt::format("Warning: {}.\n", printable(warning));
  for (const Table& table : tables_of(diagnosis)) text += '\n' + table_text(table);
  return text;
}

std::string diagnosis_html(const Diagnosis& diagnosis) {
  const ModelDiagnosis& first = diagnosis.models.front();
  const std::string change = "Change from " + first.model + " (%)";
  constexpr auto kPaired = "Less is better. Bars are paired 95% intervals.";
  std::array<IntervalChart, 2> differences{
      {{"Value error", change, kPaired, {}, 0}, {"Policy regret", change, kPaired, {}, 0}}};
  IntervalChart live{"Live units, by layer",
                     "Share of the layer (%)",
                     "A dead unit's output hardly varies between positions.",
                     {},
                     100};
  LineChart calibration{"Calibration", "The network's value", "The deep search's mean value",
                        "A calibrated network follows the dashed line. Bars are 95% intervals."};
  for (int colour = 0; const ModelDiagnosis& each : diagnosis.models) {
    for (size_t i = 0; const auto [value, low, high] : changes(each, first))
      differences[i++].rows.push_back({each.model, value, low, high, {}, colour});
    for (const auto& [layer, share] : each.live_shares)
      live.rows.push_back({each.model + ", " + layer, 100 * share, NAN, NAN, {}, colour});
    Series& series = calibration.series.emplace_back(Series{each.model});
    for (const CalibrationBin& bin : each.calibration_bins)
      series.points.push_back({bin.value, bin.label.value, bin.label.low, bin.label.high});
    ++colour;
  }
  calibration.series.push_back({"calibrated", {{-1, -1}, {1, 1}}, true});
  return render_html({.title = "Diagnosis",
                      .answers = {suite_text(diagnosis)},
                      .warnings = diagnosis.warnings,
                      .intervals = {differences[0], differences[1], live},
                      .charts = {calibration},
                      .tables = tables_of(diagnosis)});
}

}  // namespace gipfel
