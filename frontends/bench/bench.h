#pragma once

#include <ostream>

#include "base/files.h"

namespace gipfel {

struct BenchOptions {
  Path model;
  double seconds = 0.5;  // the time for each measurement
  int repeats = 5;
};

// Measures the speed targets side by side, and prints each with its spread over the repeats.
void run_bench(const BenchOptions& options, std::ostream& out);

// Measures self-play, training and one search on 1, 2, 4 and so on of this machine's cores.
void run_scaling_bench(const BenchOptions& options, std::ostream& out);

// Measures the batch server on a simulated device, and a short training in each of the ways that
// this machine's CPU and GPUs allow.
void run_device_bench(const BenchOptions& options, std::ostream& out);

// Runs one process of the comparison between threads and processes, and prints its rate of
// self-play.
void run_bench_worker(const BenchOptions& options, int threads, std::ostream& out);

}  // namespace gipfel
