#include "experiments/run/run.h"

#include <algorithm>

#include "base/version.h"
#include "experiments/experiment.h"
#include "experiments/report/report.h"

namespace gipfel {
namespace {

constexpr std::array kStatusNames{"running", "stopped", "failed", "finished"};

}  // namespace

void Run::publish(const Findings& findings, RunStatus status) {
  since_publishing_.lap();
  published_ = findings;
  Json timing = findings.timing;
  timing["latest_process"] = {
      {"threads", thread_count()},
      {"busy_share", (cpu_seconds() - cpu_seconds_at_start_) / clock_.seconds() / thread_count()},
      {"peak_megabytes", peak_megabytes()}};
  if (cluster_ != nullptr) {
    const Cluster::Traffic traffic = cluster_->traffic();
    timing["latest_process"]["other_ranks"] = {{"threads", cluster_->threads()},
                                               {"games", traffic.games},
                                               {"bytes_sent", traffic.bytes_sent},
                                               {"bytes_received", traffic.bytes_received}};
  }
  const Json summary{{"format", "gipfel-summary"},
                     {"version", kRunFolderVersion},
                     {"program", program_version()},
                     {"kind", kind_},
                     {"status", kStatusNames[static_cast<size_t>(status)]},
                     {"answer", findings.answer},
                     {"warnings", warnings_},
                     {"result", findings.result},
                     {"timing", timing},
                     {"paths", findings.paths}};
  write_atomically(folder / "summary.json", json_text(summary, 2) + '\n');
  write_atomically(folder / "report.html", report_html({folder.path()}));
  publishing_seconds_ = since_publishing_.lap();
}

void Run::publish_failure(const std::string& cause) {
  if (!published_) return;
  Findings findings = *published_;
  findings.answer += fmt::format(" The run failed: {}", split(cause, '\n').front());
  try {
    publish(findings, RunStatus::kFailed);
  } catch (const Error& error) {
    console.say(fmt::format("The report could not be updated: {}", error.what()));
  }
}

void Run::warn(const std::string& warning) {
  if (std::ranges::count(warnings_, warning) > 0) return;
  warnings_.push_back(warning);
  console.say("Warning: " + warning + ".");
}

void Run::note_provenance(const Provenance& now, const std::string& when) {
  provenance_.update(now, when);
  for (const std::string& warning : provenance_.warnings) warn(warning);
}

void Run::restore_provenance(const Json& state) {
  provenance_ = state.value("provenance", Provenance::of_first_release());
  if (state.contains("engines")) state["engines"].get_to(engines);
  for (const std::string& warning : provenance_.warnings) warn(warning);
}

void Run::save_provenance(Json& state) const {
  state["provenance"] = provenance_;
  if (!engines.empty()) state["engines"] = engines;
}

void Run::resume(const std::function<void(const Json&)>& restore) {
  const auto saved = folder.resume_state(warner());
  if (!saved) return;
  reading_json((folder / "state.json").string(), [&] {
    earlier_seconds_ = saved->at("seconds").get<double>();
    restore(*saved);
    restore_provenance(*saved);
  });
  console.say("Resuming " + folder.path().string() + ".");
}

void Run::save(Json state) {
  state["seconds"] = seconds();
  save_provenance(state);
  folder.save_state(state);
  since_save_.lap();
}

void Run::save(Json state, const Findings& findings) {
  save(std::move(state));
  publish(findings);
  since_save_.lap();
}

}  // namespace gipfel
