#include "frontends/cli/run_command.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "base/resources.h"
#include "experiments/kinds.h"
#include "harness/cluster/coordinator.h"
#include "harness/cluster/launcher.h"
#include "harness/cluster/worker.h"
#include "harness/yaml/yaml.h"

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
  // A terminal that closes can send SIGHUP twice, and nohup asks for it to be ignored.
  action.sa_flags = SA_RESTART;
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  sigaction(SIGUSR1, &action, nullptr);  // mpirun passes this one on, with no kill to follow.
  std::signal(SIGXFSZ, SIG_IGN);         // A file over the size limit is then a write that fails.
}

// A name that is no file here may be a shipped config, such as `configs/match.yaml` or `match`.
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

void run_file(const RunOptions& options, Cluster* cluster, int ranks) {
  Value document = load_yaml_file(find_config(options.file));
  for (const std::string& assignment : options.assignments) apply_assignment(document, assignment);
  const Path folder = options.out.empty() ? "runs" / Path(options.file).stem() : Path(options.out);
  Launch launch = make_launch(document, folder, cluster);
  Console console(std::cout, terminal_width());
  const std::string where = fmt::format(
      "{}{}{}, in {}", thread_count(cluster), thread_count(cluster) == 1 ? " thread" : " threads",
      ranks > 1 ? fmt::format(" of {} ranks", ranks) : "", folder.string());
  if (options.dry_run) {
    launch.check(console, stop_requested);
    console.say(yaml_text(launch.resolved()));
    if (!launch.why_idle().empty()) {
      console.say(launch.why_idle());
      return;
    }
    const Plan plan = launch.plan();
    console.say(fmt::format("{}\nRoughly {} on {}.", plan.work,
                            rough_duration(std::max(1.0, plan.seconds)), where));
    try {
      launch.check_machine();
    } catch (const Error& error) {
      console.say(fmt::format(
          "It cannot run on this machine, and any speeds above are the CPU's: {}", error.what()));
    }
    return;
  }
  launch.check_machine();
  stop_on_signals();
  if (launch.why_idle().empty()) {
    console.say(fmt::format("Running {} on {}. Ctrl-C stops it; the same command resumes it.",
                            options.file, where));
  }
  const auto findings = launch.run(console, stop_requested);
  if (stop_requested) console.say("Stopped and saved. So far:");
  if (!findings->answer.empty()) console.say(findings->answer);
  if (!findings->advice.empty()) console.say(findings->advice);
  console.say("Report: " + (folder / "report.html").string());
}

}  // namespace

int run_command(const RunOptions& options) {
  const auto link = link_to_other_ranks();
  with_threads(options.threads == 0 && link ? usual_rank_threads() : options.threads, [&] {
    if (!link) {
      run_file(options, nullptr, 1);
    } else if (link->rank() == 0) {
      Coordinator coordinator(*link);
      run_file(options, &coordinator, link->ranks());
    } else {
      stop_on_signals();  // Rank 0 says when to stop.
      run_worker(*link);
    }
  });
  return stop_requested && (!link || link->rank() == 0) ? 128 + stop_signal : 0;
}

}  // namespace gipfel
