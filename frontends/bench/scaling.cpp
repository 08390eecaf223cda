#include <bit>
#include <cmath>

#include "base/numbers.h"
#include "frontends/bench/bench.h"
#include "frontends/bench/training_run.h"
#include "frontends/bench/workload.h"
#include "harness/yaml/yaml.h"
#include "models/line/int8_evaluator.h"
#include "stats/spread.h"
#include "training/continuation.h"

namespace gipfel {
namespace {

// Measures a whole training run from the model, with the same number of games for each thread.
double training_rate(const BenchOptions& options, int threads) {
  // The batch must be large enough to share among the learner's threads.
  const auto batch = std::bit_floor<unsigned>(std::max(kLineSlice, useful_batch({}, threads)));
  Value document = parse_yaml(
      fmt::format(
          "{{budget: {{games: {}}}, selfplay: {{simulations: 32}}, training: {{batch: {}}}}}",
          std::ceil(1000 * options.seconds) * threads, batch),
      "the benchmark");
  document.set("start_from", Value::scalar(options.model.string()));
  return measure_training(document).simulations;
}

}  // namespace

void run_scaling_bench(const BenchOptions& options, std::ostream& out) {
  const Model model = load_model(options.model);
  require_int8(model, options.model);
  std::vector<int> counts;
  for (int threads = 1; threads < usable_cores(); threads *= 2) counts.push_back(threads);
  counts.push_back(usable_cores());

  std::unique_ptr<Workload> workload;
  with_threads(1, [&] { workload = std::make_unique<Workload>(model); });
  const auto evaluator = make_int8_evaluator(model);
  const std::array<std::pair<const char*, std::function<double(int)>>, 3> measures{
      {{"Self-play", [&](int) { return measure_selfplay(evaluator, 2 * options.seconds); }},
       {"Training", [&](int threads) { return training_rate(options, threads); }},
       {"One search", [&](int threads) {
          return workload->play(threads, 4 * options.seconds).simulations_per_second;
        }}}};

  out << fmt::format(
      "Simulations a second, and against one thread's: mean ± standard deviation of {} repeats\n",
      options.repeats);
  for (const auto& [name, measure] : measures) {
    std::vector<std::vector<double>> rates(counts.size());
    std::vector<std::vector<double>> ratios(counts.size());
    for (int repeat = 0; repeat < options.repeats; ++repeat) {
      for (size_t i = 0; i < counts.size(); ++i) {
        with_threads(counts[i],
                     [&, &rate_on = measure] { rates[i].push_back(rate_on(counts[i])); });
        ratios[i].push_back(rates[i].back() / rates[0].back());
      }
    }
    for (size_t i = 0; i < counts.size(); ++i) {
      const Spread ratio = spread_of(ratios[i]);
      out << fmt::format("{:<12}{:>4} {:<8}{:>8}/s{:>8.2f}x ± {:.2f}\n", name, counts[i],
                         counts[i] == 1 ? "thread" : "threads",
                         rough_count(spread_of(rates[i]).mean), ratio.mean, ratio.deviation)
          << std::flush;
    }
  }
}

}  // namespace gipfel
