#include "frontends/cli/run_command.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "base/resources.h"
#include "experiments/launch.h"
#include "experiments/yaml.h"

namespace gipfel {
namespace {

StopFlag stop_requested = false;
volatile std::sig_atomic_t stop_signal = 0;

// The first signal asks the run to save and stop; a second one of its kind ends the process.
void stop_on_signals() {
  struct sigaction action{};
  action.sa_handler = [](int signal) {
    stop_signal = signal;
    stop_requested = true;
  };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

// A file that is not here may be one of those that ship, as `configs/match.yaml` or as `match`.
Path find_config(const Path& name) {
  std::error_code ignored;
  for (const Path& path :
       {name, resource_folder() / name, (resource_folder() / "configs" / name).concat(".yaml")}) {
    if (exists(path, ignored) && !is_directory(path, ignored)) return path;
  }
  return name;
}

int terminal_width() {
  winsize size{};
  if (isatty(STDOUT_FILENO) == 0) return 0;
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

}  // namespace

int run_command(const RunOptions& options) {
  Value document = load_yaml_file(find_config(options.file));
  for (const std::string& assignment : options.assignments) apply_assignment(document, assignment);
  Launch launch(document);
  const Path folder = options.out.empty() ? "runs" / Path(options.file).stem() : Path(options.out);
  Console console(std::cout, terminal_width());

  with_threads(options.threads, [&] {
    const std::string where = concat(thread_count(), thread_count() == 1 ? " thread" : " threads",
                                     ", in ", folder.string());
    if (options.dry_run) {
      const Plan plan = launch.plan();
      console.say(concat(yaml_text(launch.resolved()), '\n', plan.work, "\nRoughly ",
                         rough_duration(std::max(1.0, plan.seconds)), " on ", where, '.'));
      return;
    }
    stop_on_signals();
    console.say(concat("Running ", options.file, " on ", where,
                       ". Ctrl-C stops it; the same command goes on."));
    const Findings findings = launch.run(folder, console, stop_requested);
    if (stop_requested) console.say("Stopped and saved. So far:");
    console.say(findings.answer);
    if (!findings.advice.empty()) console.say(findings.advice);
    console.say("Report: " + (folder / "report.html").string());
  });
  return stop_requested ? 128 + stop_signal : 0;
}

}  // namespace gipfel
