#include <iostream>
#include <list>

#include "experiments/kinds.h"
#include "frontends/diagnose/diagnose.h"
#include "frontends/python/native/functions.h"
#include "harness/report/metrics.h"
#include "harness/report/summary.h"
#include "harness/yaml/yaml.h"

namespace gipfel::python {
namespace {

// A job holds one run's settings, with the functions that they name.
struct Job {
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  std::string add_network(nb::handle function, int batch) {
    return networks.emplace_back(function_name(function), function_evaluator(function, batch))
        .name();
  }
  std::string add_bot(nb::handle function, uint32_t checksum) {
    return bots.emplace_back(function_name(function), function_bot(function, checksum)).name();
  }
  void close() {
    networks.clear();
    bots.clear();
  }

  void run(const Path& folder, int threads, bool is_verbose) const {
    interruptibly([&](const StopFlag& stop) {
      std::ostream nowhere(nullptr);
      Console console(is_verbose ? std::cerr : nowhere, 0);
      with_threads(threads, [&] { make_launch(document, folder).run(console, stop); });
    });
  }

  Value document = Value::map();
  std::list<NamedFunction> networks;
  std::list<NamedBot> bots;
};

}  // namespace

void bind_runs(nb::module_& module) {
  nb::class_<Job>(module, "Job")
      .def(nb::init<>())
      .def(
          "load", [](Job& job, const Path& file) { job.document = load_yaml_file(file); }, "file"_a)
      .def(
          "parse",
          [](Job& job, const std::string& yaml) {
            job.document = parse_yaml(yaml, "the settings");
          },
          "yaml"_a)
      .def(
          "assign", [](Job& job, const std::string& text) { apply_assignment(job.document, text); },
          "assignment"_a)
      .def("add_network", &Job::add_network, "function"_a, "batch"_a)
      .def("add_bot", &Job::add_bot, "function"_a, "checksum"_a)
      .def("run", &Job::run, "folder"_a, "threads"_a, "verbose"_a)
      .def("close", &Job::close);
  const auto diagnose_json = [](const std::vector<std::string>& models, const std::string& suite,
                                const std::string& shards, const std::string& page) {
    const Diagnosis found = diagnose({models, suite, shards});
    if (!page.empty()) write_atomically(page, diagnosis_html(found));
    return json_text(found);
  };
  module.def("diagnose_json", diagnose_json, "models"_a, "suite"_a, "shards"_a, "page"_a,
             nb::call_guard<nb::gil_scoped_release>());
  const auto stored_seed = [](const Path& folder) -> std::optional<int64_t> {
    const std::optional<Value> stored = read_stored_settings(folder);
    const Value* const seed = stored ? stored->find("seed") : nullptr;
    if (seed == nullptr) return std::nullopt;
    return with_place(seed->place, [&] { return parse_integer(seed->text); });
  };
  module.def("stored_seed", stored_seed, "folder"_a);
  module.def("check_run_folder", check_is_run_folder, "folder"_a);
  module.def(
      "summary_json", [](const Path& folder) { return json_text(read_summary(folder)); },
      "folder"_a);
  const auto metrics_json = [](const Path& folder) {
    const Metrics metrics = Metrics::read(folder);
    return std::pair(json_text(metrics.lines), metrics.damaged);
  };
  module.def("metrics_json", metrics_json, "folder"_a, nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace gipfel::python
