#include "harness/run.h"

#include "base/version.h"
#include "harness/migration.h"
#include "harness/report/report.h"
#include "selfplay/cluster.h"

namespace gipfel {
namespace {

// Publishing takes at most this share of a run's time, since a large ladder's findings are slow.
constexpr double kMostPublishingShare = 1.0 / 100;
constexpr double kSecondsBetweenPublishing = 1;
constexpr int kRefreshSeconds = 5;

}  // namespace

Run::Run(std::string kind, Experiment& experiment, const Path& path, RunStart start, Console& user,
         const StopFlag& stop_flag, Cluster* other_ranks)
    : RunContext(path, stop_flag, other_ranks),
      console(user),
      kind_(std::move(kind)),
      experiment_(experiment),
      start_(std::move(start)),
      is_resumed_(start_.state.has_value()) {
  if (const std::optional<Json>& saved = start_.state) {
    reading_json((folder / experiment_.state_file()).string(), [&] {
      saved->at("engines").get_to(engines);
      inputs = saved->value("inputs", inputs);
    });
  }
  experiment_.check(*this);
}

std::shared_ptr<const Findings> Run::drive() {
  files_ = std::make_unique<RunFolder>(folder);
  try {
    resume();
    experiment_.work(*this);
    save_state();
    publish(stop ? "stopped" : "finished");
    return published_;
  } catch (const std::exception& error) {  // LibTorch's too, when a GPU fails under the learner.
    publish_failure(error.what());
    throw;
  }
}

void Run::resume() {
  earlier_processor_seconds_ = -processor_seconds();  // The process may have done other work.
  for (const std::string& change : start_.changes) say(change);
  const std::optional<Json> saved = std::exchange(start_.state, {});
  if (!saved) {
    files_->rewind_logs({}, warner());
    return;
  }
  const Path path = folder / experiment_.state_file();
  if (!start_.damage.empty()) {
    warn(fmt::format("{}. It is set aside as {}, and the run resumes from the one before",
                     start_.damage, set_aside(path).filename().string()));
  }
  reading_json(path.string(), [&] {
    files_->rewind_logs(saved->at("logs"), warner());
    saved->at("seconds").get_to(earlier_seconds_);
    earlier_processor_seconds_ += saved->at("cpu_seconds").get<double>();
    saved->at("provenance").get_to(provenance_);
  });
  for (const std::string& warning : provenance_.warnings) warn(warning);
  say("Resuming " + folder.string() + ".");
}

void Run::save_state() {
  if (!std::exchange(has_stored_settings_, true)) {
    files_->store_settings(start_.settings, start_.changes);
    // A kill must not leave a summary that says `finished` beside a later state.
    if (is_resumed_) publish("running");
  }
  Json state = experiment_.state(*this);
  state.emplace("seconds", seconds());  // Training keeps clocks of its own, for its budget.
  state.emplace("cpu_seconds", processor_seconds());
  state["logs"] = files_->log_sizes();
  state["provenance"] = provenance_;
  state["settings"] = start_.settings;
  state["given"] = start_.given;
  state["models"] = start_.models;
  state["inputs"] = inputs;
  state["engines"] = engines;
  state[kStateVersionKey] = kRunFolderVersion;
  experiment_.write_state(folder / experiment_.state_file(), state);
}

void Run::save() {
  save_state();
  publish("running");
  since_save_.lap();
}

// A report needs a saved state beside it, so the first save does not wait for its time.
void Run::save_if_due() {
  const bool is_report_due =
      since_publishing_.seconds() >=
      std::max(std::min(kSecondsBetweenPublishing, experiment_.checkpoint_seconds),
               publishing_seconds_ / kMostPublishingShare);
  if (since_save_.seconds() >= experiment_.checkpoint_seconds || (is_report_due && !published_)) {
    save_state();
    since_save_.lap();
  }
  if (is_report_due) publish("running");
}

double Run::processor_seconds() const {
  return earlier_processor_seconds_ + cpu_seconds() +
         (cluster != nullptr ? cluster->cpu_seconds() : 0);
}

void Run::publish(const std::string& status) {
  since_publishing_.lap();
  published_ = experiment_.findings(*this);
  for (const auto& [name, text] : published_->files()) write_atomically(folder / name, text);
  write_summary(status);
  publishing_seconds_ = since_publishing_.lap();
}

// Marks what this process last published as failed, as far as the disk allows.
void Run::publish_failure(const std::string& cause) {
  if (!published_) return;
  published_->answer += fmt::format(" The run failed: {}", split(cause, '\n').front());
  try {
    write_summary("failed");
  } catch (const Error& error) {
    say(fmt::format("The report could not be updated: {}", error.what()));
  }
}

void Run::write_summary(const std::string& status) {
  const Findings& found = *published_;
  const auto [result, timing] = found.write();
  Summary summary{.version = kRunFolderVersion,
                  .program = std::string(program_version()),
                  .kind = kind_,
                  .status = status,
                  .answer = found.answer,
                  .warnings = warnings_,
                  .result = result,
                  .timing = {{"seconds", found.seconds > 0 ? found.seconds : seconds()}},
                  .paths = found.paths,
                  .descriptions = found.descriptions};
  summary.timing.update(timing);
  summary.timing["latest_process"] = process_figures();
  write_atomically(folder / kSummaryFile, json_text(summary, 2) + '\n');
  Report report({{folder, summary, published_}});
  if (status == "running") report.page.refresh_seconds = kRefreshSeconds;
  write_atomically(folder / "report.html", report.html());
}

Json Run::process_figures() const {
  Json figures{
      {"threads", thread_count()},
      {"busy_share", (cpu_seconds() - cpu_seconds_at_start_) / clock_.seconds() / thread_count()},
      {"peak_megabytes", peak_megabytes()}};
  if (cluster == nullptr) return figures;
  const Cluster::Traffic traffic = cluster->traffic();
  figures["other_ranks"] = {{"threads", cluster->threads()},
                            {"games", traffic.games},
                            {"bytes_sent", traffic.bytes_sent},
                            {"bytes_received", traffic.bytes_received}};
  return figures;
}

void Run::warn(const std::string& warning) {
  if (std::ranges::count(warnings_, warning) > 0) return;
  warnings_.push_back(warning);
  say("Warning: " + warning + ".");
}

void Run::note_provenance(const Provenance& now, const std::string& when) {
  provenance_.update(now, when);
  for (const std::string& warning : provenance_.warnings) warn(warning);
}

// The time left is estimated at the pace of this process so far.
void Run::show_progress(double share_done, const std::function<std::string()>& status) {
  if (!first_share_) {
    first_share_ = share_done;
    since_first_share_.lap();
  }
  if (!console.wants_progress()) return;
  const double gained = share_done - *first_share_;
  console.progress(share_done,
                   gained > 0 ? since_first_share_.seconds() * (1 - share_done) / gained : -1,
                   status());
}

}  // namespace gipfel
