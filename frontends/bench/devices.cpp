#include "base/numbers.h"
#include "frontends/bench/bench.h"
#include "frontends/bench/training_run.h"
#include "frontends/bench/workload.h"
#include "harness/yaml/yaml.h"
#include "models/line/int8_evaluator.h"
#include "models/network/batch_server.h"
#include "models/network/simulated_device.h"
#include "models/torch_evaluator.h"
#include "stats/spread.h"

namespace gipfel {
namespace {

constexpr double kSimulatedBatchSeconds = 0.005;
constexpr int kSimulatedBatch = 512;
constexpr double kMeasurementsInARun = 40;

struct BenchedNetwork {
  const char* shape;
  int simulations;
};

// `line` plays at the simulations of configs/gpu-line.yaml. Fewer would give the learner a larger
// share of the work, and so overstate what a GPU learner gains.
constexpr BenchedNetwork kLine{"width: 128, hidden: 256, residual_layers: 2", 64};
constexpr BenchedNetwork kTransformer{"type: transformer, channels: 64, layers: 3, heads: 4", 16};

void print_spread(std::ostream& out, const char* name, const std::vector<double>& shares) {
  const Spread spread = spread_of(shares);
  out << fmt::format("  {:<16}{:>6.1f}% ± {:.1f}\n", name, 100 * spread.mean,
                     100 * spread.deviation);
}

void bench_simulated_device(const BenchOptions& options, std::ostream& out) {
  const Model model = load_model(options.model);
  require_int8(model, options.model);
  std::vector<double> fullness;
  std::vector<double> busy;
  for (int repeat = 0; repeat < options.repeats; ++repeat) {
    const auto server = std::make_shared<BatchServer>(1, kSimulatedBatch);
    const auto device =
        std::make_shared<SimulatedDevice>(make_int8_evaluator(model), kSimulatedBatchSeconds);
    const double seconds = play_for(make_served_evaluator(server, {device}), 4 * options.seconds);
    fullness.push_back(server->fullness_since({}));
    busy.push_back(device->use().busy_seconds / seconds);
  }
  out << fmt::format(
      "Self-play on a simulated device that takes {} for {} leaves: mean ± standard deviation of "
      "{} repeats\n",
      duration_text(kSimulatedBatchSeconds), kSimulatedBatch, options.repeats);
  print_spread(out, "batches full", fullness);
  print_spread(out, "device busy", busy);
}

void bench_training(const BenchOptions& options, const char* name, const BenchedNetwork& network,
                    const char* more, std::ostream& out) {
  const auto server = gpu_server();
  const BatchServer::Counts before = server->counts();
  // The games are short, so that the first ones end in time to be learned from.
  const TrainingRates rates = measure_training(parse_yaml(
      fmt::format("{{network: {{{}}}, {}, budget: {{time: {}}}, records: false, "
                  "selfplay: {{simulations: {}, max_turns: 10}}, training: {{batch: 2048}}}}",
                  network.shape, more, duration_text(kMeasurementsInARun * options.seconds),
                  network.simulations),
      "the benchmark"));
  const bool was_served = server->counts().batches > before.batches;
  out << fmt::format("{:<40}{:>12}{:>12}{:>14}\n", name, rough_count(rates.simulations),
                     rough_count(rates.learned_samples),
                     was_served ? fmt::format("{:.0f}%", 100 * server->fullness_since(before)) : "")
      << std::flush;
}

}  // namespace

void run_device_bench(const BenchOptions& options, std::ostream& out) {
  with_threads(0, [&] {
    bench_simulated_device(options, out);
    out << fmt::format(
               "\nTraining from random weights for {}, one run each; threads: {}, GPUs: {}\n",
               duration_text(kMeasurementsInARun * options.seconds), thread_count(), gpu_count())
        << fmt::format("{:<40}{:>12}{:>12}{:>14}\n", "", "sims/s", "learned/s", "batches full");
    const auto train = [&](const char* name, const BenchedNetwork& network, const char* more) {
      bench_training(options, name, network, more, out);
    };
    train("line, on the CPU", kLine, "device: cpu");
    if (gpu_count() > 0) {
      train("line, a GPU learns and the CPU plays", kLine, "device: cuda");
      train("line, on the GPUs", kLine, "device: cuda, inference: libtorch");
    }
    train("transformer, on the CPU", kTransformer, "device: cpu");
    if (gpu_count() > 0) train("transformer, on the GPUs", kTransformer, "device: cuda");
  });
}

}  // namespace gipfel
