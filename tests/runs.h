#pragma once

#include <map>
#include <sstream>
#include <thread>

#include "experiments/kinds.h"
#include "harness/report/metrics.h"
#include "harness/report/summary.h"
#include "harness/yaml/yaml.h"
#include "tests/small_models.h"
#include "tests/support.h"

namespace gipfel {

// What a run has published, and what it says in the terminal.
struct Outcome : Summary {
  std::string advice;
};

// Runs experiments in a folder of its own, which holds a small model for `$MODEL` to name.
class Runs : public testing::Test {
 protected:
  Runs() { save_model(folder / "small.safetensors", lively_model(kSmallLine)); }

  Value document(std::string yaml, const std::vector<std::string>& assignments = {}) const {
    for (size_t at = yaml.find("$MODEL"); at != std::string::npos; at = yaml.find("$MODEL")) {
      yaml.replace(at, 6, (folder / "small.safetensors").string());
    }
    Value value = load_yaml_file(folder.write("test.yaml", yaml));
    for (const std::string& assignment : assignments) apply_assignment(value, assignment);
    return value;
  }

  Outcome run(const std::string& name, const std::string& yaml,
              const std::vector<std::string>& assignments = {}, int threads = 2) {
    Console console(output, 0);
    std::string advice;
    with_threads(threads, [&] {
      advice = make_launch(document(yaml, assignments), folder / name, cluster)
                   .run(console, stop)
                   ->advice;
    });
    return {read_summary(folder / name), advice};
  }

  // Stops the run once `file` in its folder holds something. On a busy machine it may finish first.
  Outcome run_until(const std::string& file, const std::string& name, const std::string& yaml) {
    std::jthread watcher([&](const std::stop_token& done) {
      std::error_code missing;
      while (!done.stop_requested() && (file_size(folder / name / file, missing) == 0 || missing))
        std::this_thread::yield();
      stop = true;
    });
    Outcome findings = run(name, yaml);
    watcher.request_stop();
    watcher.join();
    stop = false;
    return findings;
  }

  std::string refusal(const std::string& yaml) const {
    return error_of([&] { const Launch launch = make_launch(document(yaml)); });
  }

  std::string text(const std::string& file) const { return read_file(folder / file, 1 << 28); }

  std::vector<Json> events(const std::string& name, const std::string& event) const {
    Metrics metrics = Metrics::read(folder / name);
    EXPECT_EQ(metrics.damaged, 0);
    std::erase_if(metrics.lines, [&](const Json& line) { return line["event"] != event; });
    return metrics.lines;
  }

  // Every file below that folder, with its bytes.
  std::map<Path, std::string> contents(const std::string& name) const {
    std::map<Path, std::string> files;
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder / name)) {
      if (file.is_regular_file()) files[file.path()] = read_file(file.path(), 1 << 28);
    }
    return files;
  }

  TempFolder folder;
  std::ostringstream output;
  StopFlag stop = false;
  Cluster* cluster = nullptr;
};

}  // namespace gipfel
