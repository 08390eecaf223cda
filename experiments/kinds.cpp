#include "experiments/kinds.h"

#include "experiments/balance/balance.h"
#include "experiments/book/book.h"
#include "experiments/ladder/ladder.h"
#include "experiments/match/match.h"
#include "experiments/selfplay/selfplay.h"
#include "experiments/solve/solve.h"
#include "experiments/suite/suite_kind.h"
#include "experiments/sweep/sweep.h"
#include "experiments/train/train.h"
#include "experiments/tune/tune.h"
#include "harness/report/report.h"

namespace gipfel {
namespace {

std::vector<Kind> all_kinds() {
  return {train_kind(), selfplay_kind(), match_kind(), ladder_kind(), tune_kind(),
          sweep_kind(), balance_kind(),  solve_kind(), book_kind(),   suite_kind()};
}

std::optional<Kind> find_kind(const std::string& name) {
  for (const Kind& kind : all_kinds()) {
    if (kind.name == to_lower(name)) return kind;
  }
  return std::nullopt;
}

std::string kind_names() {
  std::vector<std::string> names;
  for (const Kind& kind : runnable_kinds()) names.push_back(kind.name);
  return join(names, ", ");
}

}  // namespace

std::vector<Kind> runnable_kinds() {
  std::vector<Kind> kinds = all_kinds();
  std::erase_if(kinds, [](const Kind& kind) { return !kind.make; });
  return kinds;
}

Launch make_launch(const Value& document, Path folder, Cluster* cluster) {
  const Value* const named = document.find("kind");
  if (named == nullptr)
    throw PlacedError(document, "the key 'kind' is missing; it is one of " + kind_names());
  const auto kind = find_kind(named->text);
  if (!kind) throw PlacedError(*named, in_quotes(named->text) + " is not one of " + kind_names());
  return {*kind, document, std::move(folder), cluster};
}

std::string report_html(const std::vector<Path>& run_folders, const std::string& axis) {
  std::vector<ReportedRun> runs;
  for (const Path& folder : run_folders) {
    check_is_run_folder(folder);
    const Summary summary = read_summary(folder);
    const std::string place = (folder / kSummaryFile).string();
    const auto kind = find_kind(summary.kind);
    if (!kind) throw Error("{}: {} is not one of {}", place, in_quotes(summary.kind), kind_names());
    const auto findings = kind->blank_findings();
    reading_json(place, [&] { findings->read(summary.result, summary.timing); });
    findings->descriptions = summary.descriptions;
    runs.push_back({folder, summary, findings, absolute(folder)});
  }
  return Report(runs, axis).html();
}

}  // namespace gipfel
