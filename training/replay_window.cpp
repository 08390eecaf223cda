#include "training/replay_window.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace gipfel {
namespace {

// Steps of this size visit each of `size` places once, and any few in a row lie far apart.
int64_t golden_stride(int64_t size) {
  constexpr double kGoldenShare = 0.381966;
  int64_t stride = std::llround(kGoldenShare * static_cast<double>(size));
  while (std::gcd(stride, size) != 1) ++stride;
  return stride;
}

// Their number is a power of two, since LibTorch compiles and keeps a kernel for every batch size
// that it meets.
std::vector<const Sample*> evenly_spread(const std::vector<std::span<const Sample>>& parts,
                                         size_t most) {
  size_t total = 0;
  for (const auto part : parts) total += part.size();
  std::vector<const Sample*> chosen(std::bit_floor(std::min(total, most)));
  auto part = parts.begin();
  for (size_t i = 0, passed = 0; i < chosen.size(); ++i) {
    const size_t number = i * total / chosen.size();
    while (number - passed >= part->size()) passed += part++->size();
    chosen[i] = &(*part)[number - passed];
  }
  return chosen;
}

}  // namespace

int64_t ReplayWindow::wanted_size(int64_t samples_so_far) const {
  const auto share = static_cast<int64_t>(settings_.share * static_cast<double>(samples_so_far));
  return std::clamp(share, settings_.min_samples, settings_.max_samples);
}

void ReplayWindow::add_newest(SampleBlock block, double reuse) {
  const int64_t samples = std::ssize(block.training());
  size_ += samples;
  added_since_release_ += samples;
  entries_.push_front(
      {std::move(block), std::llround(reuse * static_cast<double>(samples)), 0, true});
}

void ReplayWindow::add_oldest(SampleBlock block, int64_t replays_left) {
  const int64_t samples = std::ssize(block.training());
  size_ += samples;
  entries_.push_back({std::move(block), samples == 0 ? 0 : replays_left});
}

// Returns how many more samples must come before a block with that many newer ones is too old.
double ReplayWindow::samples_to_stay(int64_t newer_samples, int64_t samples_so_far) const {
  const auto newer = static_cast<double>(newer_samples);
  const double by_share =
      settings_.share == 1
          ? INFINITY
          : (settings_.share * static_cast<double>(samples_so_far) - newer) / (1 - settings_.share);
  return std::max(0.0, std::clamp(by_share, static_cast<double>(settings_.min_samples) - newer,
                                  static_cast<double>(settings_.max_samples) - newer));
}

void ReplayWindow::release_replays(int64_t samples_so_far, double least_share) {
  const auto added = static_cast<double>(std::exchange(added_since_release_, 0));
  int64_t newer = 0;
  size_t needed = 0;
  for (size_t number = 1; Entry& entry : entries_) {
    const double stay = samples_to_stay(newer, samples_so_far);
    const double share = stay == 0 ? 1 : std::clamp(least_share, added / (added + stay), 1.0);
    // The newest block waits for a round, so that it can give the held-out loss first.
    if (number > 1 || !entry.is_unseen || least_share >= 1)
      entry.replays_due +=
          std::llround(share * static_cast<double>(entry.replays_left - entry.replays_due));
    newer += std::ssize(entry.block.training());
    if (stay > 0 || entry.replays_left > 0) needed = number;
    ++number;
  }
  for (; entries_.size() > needed; entries_.pop_back())
    size_ -= std::ssize(entries_.back().block.training());
}

int64_t ReplayWindow::replays_due() const {
  return std::transform_reduce(entries_.begin(), entries_.end(), int64_t{0}, std::plus(),
                               [](const Entry& entry) { return entry.replays_due; });
}

void ReplayWindow::postpone_due_replays() {
  added_since_release_ = 0;
  for (Entry& entry : entries_) entry.replays_due = 0;
}

// Systematic sampling gives each block its proportion of the batch.
std::vector<const Sample*> ReplayWindow::sample(int64_t count, Random& random) {
  const int64_t due = replays_due();
  std::vector<const Sample*> samples;
  samples.reserve(count);
  auto carry = static_cast<int64_t>(random.below(due));
  for (Entry& entry : entries_) {
    carry += entry.replays_due * count;
    if (carry < due) continue;
    const auto block = entry.block.training();
    const int64_t stride = golden_stride(std::ssize(block));
    entry.is_unseen = false;
    for (; carry >= due; carry -= due, --entry.replays_due) {
      samples.push_back(&block[--entry.replays_left * stride % std::ssize(block)]);
      __builtin_prefetch(samples.back());
    }
  }
  return samples;
}

std::vector<int64_t> ReplayWindow::replays_left() const {
  std::vector<int64_t> left(entries_.size());
  std::ranges::transform(entries_, left.begin(), &Entry::replays_left);
  return left;
}

std::vector<const Sample*> ReplayWindow::spread(size_t most) const {
  std::vector<std::span<const Sample>> parts;
  parts.reserve(entries_.size());
  for (const Entry& entry : entries_) parts.push_back(entry.block.training());
  return evenly_spread(parts, most);
}

std::vector<const Sample*> ReplayWindow::unseen(size_t most) const {
  std::vector<std::span<const Sample>> parts;
  if (!entries_.empty() && entries_.front().is_unseen)
    parts.push_back(entries_.front().block.training());
  for (const Entry& entry : entries_) parts.push_back(entry.block.held_out());
  return evenly_spread(parts, most);
}

}  // namespace gipfel
