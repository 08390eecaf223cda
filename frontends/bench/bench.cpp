#include "frontends/bench/bench.h"

#include <fmt/format.h>

#include <cstdio>
#include <fstream>

#include "arena/signature.h"
#include "base/numbers.h"
#include "base/text.h"
#include "frontends/bench/workload.h"
#include "models/default_model.h"
#include "models/line/eigen_evaluator.h"
#include "models/line/int8_evaluator.h"
#include "models/model.h"
#include "models/onnx_export.h"
#include "models/outside/onnx_network.h"
#include "models/torch_evaluator.h"
#include "stats/spread.h"

namespace gipfel {
namespace {

// Collects each figure over all the repeats, in the order in which the figures first came.
class Figures {
 public:
  enum class Unit : uint8_t { kRate, kRatio, kPercent, kMilliseconds, kBytes };

  void add(const std::string& name, Unit unit, double value) {
    auto found = std::ranges::find(rows_, name, &Row::name);
    if (found == rows_.end()) found = rows_.insert(found, {name, unit, {}});
    found->values.push_back(value);
  }

  void print(std::ostream& out) const {
    for (const Row& row : rows_) {
      const Spread spread = spread_of(row.values);
      out << fmt::format("{:<62}{:>9} ± {}\n", row.name, shown(spread.mean, row.unit),
                         shown(spread.deviation, row.unit));
    }
  }

 private:
  struct Row {
    std::string name;
    Unit unit;
    std::vector<double> values;
  };

  static std::string shown(double value, Unit unit) {
    if (unit == Unit::kRate) return rough_count(value) + "/s";
    if (unit == Unit::kBytes) return fmt::format("{:.0f} B", value);
    if (unit == Unit::kRatio) return fmt::format("{:.2f}x", value);
    return unit == Unit::kPercent ? fmt::format("{:.1f}%", 100 * value)
                                  : fmt::format("{:.2f} ms", 1000 * value);
  }

  std::vector<Row> rows_;
};

using Unit = Figures::Unit;

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return std::string(trim(split(line, ':').back()));
  }
  return "unknown";
}

void measure_inference(Workload& workload, double seconds, Figures& figures) {
  const auto torch = make_torch_evaluator(workload.model(), Device::kCpu);
  double baseline = 0;
  for (const size_t batch : {16, 64, 256, 1024}) {
    baseline = std::max(baseline, workload.evaluations(*torch, batch, seconds / 2));
  }
  figures.add("Evaluations: LibTorch, best batch of 16 to 1024", Unit::kRate, baseline);
  double onnx = 0;
  if (has_onnx_runtime() && has_onnx_export()) {
    const auto runtime = open_onnx(onnx_bytes(workload.model()), "the export").evaluator;
    for (const size_t batch : {4, 16, 64, 256})
      onnx = std::max(onnx, workload.evaluations(*runtime, batch, seconds / 2));
    figures.add("Evaluations: ONNX Runtime, best batch of 4 to 256", Unit::kRate, onnx);
  }
  figures.add("Evaluations: Eigen", Unit::kRate,
              workload.evaluations(*make_eigen_evaluator(workload.model()), 32, seconds / 2));
  for (const Int8Kernel& kernel : int8_kernels()) {
    const double rate = workload.evaluations(*make_int8_evaluator(workload.model(), kernel),
                                             kInt8Batch, seconds / 2);
    figures.add("Evaluations: int8 " + kernel.name, Unit::kRate, rate);
    figures.add("  " + kernel.name + " against LibTorch", Unit::kRatio, rate / baseline);
    if (onnx > 0)
      figures.add("  " + kernel.name + " against ONNX Runtime", Unit::kRatio, rate / onnx);
  }
}

void measure_search(const Workload& workload, double seconds, Figures& figures) {
  const double native = measure_selfplay(make_int8_evaluator(workload.model()), 2 * seconds);
  const double torch =
      measure_selfplay(make_torch_evaluator(workload.model(), Device::kCpu), 2 * seconds);
  const TimeShares shares = workload.selfplay_time(2 * seconds);
  figures.add("Self-play simulations: LibTorch", Unit::kRate, torch);
  figures.add("Self-play simulations: int8", Unit::kRate, native);
  figures.add("  int8 against LibTorch", Unit::kRatio, native / torch);
  figures.add("  time in the network", Unit::kPercent, shares.network);
  figures.add("  time in move generation", Unit::kPercent, shares.move_generation);
  figures.add("  time outside the network and move generation", Unit::kPercent,
              1 - shares.network - shares.move_generation);
  const double ultimate =
      measure_selfplay(make_int8_evaluator(load_model(default_model_path(true))), 2 * seconds,
                       Rules::of(RuleSet::kUltimate));
  figures.add("Self-play simulations: int8, Ultimate with its shipped model", Unit::kRate,
              ultimate);
  figures.add("  Ultimate against Standard", Unit::kRatio, ultimate / native);
  for (const int depth : {4, 5}) {
    figures.add(fmt::format("classic depth {}, a turn", depth), Unit::kMilliseconds,
                1 / workload.classic_turns(depth, seconds));
  }
}

void measure_play(const Workload& workload, double seconds, Figures& figures) {
  const PlayFigures alone = workload.play(1, 4 * seconds);
  const double two = workload.play(2, 4 * seconds).simulations_per_second;
  figures.add("PUCT simulations", Unit::kRate, alone.simulations_per_second);
  figures.add("  tree memory a simulation", Unit::kBytes, alone.bytes_per_simulation);
  figures.add("PUCT simulations: two threads", Unit::kRate, two);
  figures.add("  two threads against one", Unit::kRatio, two / alone.simulations_per_second);
}

void measure_training(const Workload& workload, double seconds, Figures& figures) {
  const double stock = workload.learned_samples(true, seconds);
  const double ours = workload.learned_samples(false, seconds);
  figures.add("Training samples: stock AdamW, whole table, batch 512", Unit::kRate, stock);
  figures.add("Training samples: touched rows, batch 512", Unit::kRate, ours);
  figures.add("  touched rows against stock AdamW", Unit::kRatio, ours / stock);
}

// Returns the summed rate of self-play in fresh processes, so that both sides of the comparison
// start from the same heap.
double rate_of_workers(const BenchOptions& options, int processes, int threads) {
  const std::string command =
      fmt::format("{} bench --worker {} --model {} --seconds {}",
                  shell_word(std::filesystem::read_symlink("/proc/self/exe").string()), threads,
                  shell_word(options.model.string()), options.seconds);
  std::vector<std::unique_ptr<FILE, int (*)(FILE*)>> workers;
  workers.reserve(processes);
  for (int i = 0; i < processes; ++i) {
    // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted
    workers.emplace_back(popen(command.c_str(), "r"), pclose);
  }
  double total = 0;
  for (const auto& worker : workers) {
    std::array<char, 64> line{};
    if (!worker || fgets(line.data(), line.size(), worker.get()) == nullptr) {
      throw Error("a benchmark worker failed");
    }
    total += parse_real(line.data());
  }
  return total;
}

}  // namespace

void run_bench_worker(const BenchOptions& options, int threads, std::ostream& out) {
  const auto evaluator = make_int8_evaluator(load_model(options.model));
  with_threads(threads, [&] { out << measure_selfplay(evaluator, 4 * options.seconds) << '\n'; });
}

void run_bench(const BenchOptions& options, std::ostream& out) {
  const Model model = load_model(options.model);
  require_int8(model, options.model);
  out << fmt::format("CPU: {}, {} bf16\nNetwork: {}\nSignature: {}\n", cpu_name(),
                     has_fast_bf16(Device::kCpu) ? "with" : "without", shape_text(model.shape),
                     search_signature());
  std::unique_ptr<Workload> workload;
  with_threads(1, [&] { workload = std::make_unique<Workload>(model); });
  const Agreement agreement =
      workload->agreement(*make_eigen_evaluator(model), *make_int8_evaluator(model));
  out << fmt::format(
             "int8 against fp32 on {} self-play positions: same top turn on {:.2f}%, mean value "
             "error {:.4f}\n",
             agreement.positions, 100 * agreement.same_top_turn, agreement.value_error)
      << fmt::format("Mean ± standard deviation of {} repeats, on one thread unless it says two:",
                     options.repeats)
      << '\n'
      << std::flush;

  Figures figures;
  for (int repeat = 0; repeat < options.repeats; ++repeat) {
    with_threads(1, [&] {
      measure_inference(*workload, options.seconds, figures);
      measure_search(*workload, options.seconds, figures);
      measure_play(*workload, options.seconds, figures);
      measure_training(*workload, options.seconds, figures);
    });
    const double threads = rate_of_workers(options, 1, 2);
    figures.add("Self-play simulations: two threads", Unit::kRate, threads);
    figures.add("  two threads against two processes", Unit::kRatio,
                threads / rate_of_workers(options, 2, 1));
  }
  figures.print(out);
}

}  // namespace gipfel
