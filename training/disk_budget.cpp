#include "training/disk_budget.h"

#include <fmt/format.h>

#include <cmath>

namespace gipfel {
namespace {

// A checkpoint is three models' worth. There are two, and a third while one is being written; the
// model too is there twice while it is replaced.
constexpr int kModelsInCheckpoints = 3 * 3 + 2;
constexpr double kHeaderBytes = 20'000;
// The next shard may be larger than the last.
constexpr double kNextShardMargin = 1.5;

double model_bytes(const NetworkShape& shape) {
  double bytes = kHeaderBytes;
  for (const TensorSpec& spec : tensor_specs(shape))
    bytes += static_cast<double>(spec.weights()) * sizeof(float);
  return bytes;
}

}  // namespace

DiskBudget::DiskBudget(const TrainSettings& settings, RunContext& run)
    : run_(run), store_(run.folder) {
  const int regular = settings.matches.count;
  const int snapshots = regular == 0 ? 0 : 1 + ProgressMatchSettings::kMostEarly + regular;
  double reserved = model_bytes(settings.network) * (kModelsInCheckpoints + snapshots);
  for (const Path& path : files_in(run.folder / "snapshots", ".safetensors"))
    reserved += static_cast<double>(size_or_zero(path));
  room_ = settings.disk_gigabytes == 0 ? INFINITY : settings.disk_gigabytes * 1e9 - reserved;
  if (room_ <= 0) {
    throw Error(
        "disk_gigabytes: the checkpoints and snapshots alone may take {:.3g} GB; allow "
        "more, or lower matches.count",
        reserved / 1e9);
  }
  for (const int64_t number : store_.numbers()) count(number);
}

void DiskBudget::add(int64_t number) {
  count(number);
  while (room_ < kNextShardMargin * shards_.back().bytes && shards_.size() > 1) {
    run_.warn("the oldest shards are being deleted, to keep within disk_gigabytes");
    store_.remove(shards_.front().number);
    room_ += shards_.front().bytes;
    shards_.pop_front();
  }
}

void DiskBudget::count(int64_t number) {
  shards_.push_back({number, static_cast<double>(store_.bytes(number))});
  room_ -= shards_.back().bytes;
}

}  // namespace gipfel
