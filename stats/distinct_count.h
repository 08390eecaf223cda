#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>

namespace gipfel {

// Counts a stream's distinct hashes in constant memory, by keeping the k minimum values, which are
// a fair sample. The count is exact up to kKept, and good to about 4% beyond.
struct DistinctCount {
  static constexpr size_t kKept = 2048;

  std::map<uint64_t, int64_t> smallest_hashes;  // how often each has come
  int64_t hashes = 0;

  void add(uint64_t hash) {
    ++hashes;
    if (smallest_hashes.size() == kKept && hash > smallest_hashes.rbegin()->first) return;
    ++smallest_hashes[hash];
    if (smallest_hashes.size() > kKept) smallest_hashes.erase(std::prev(smallest_hashes.end()));
  }

  double distinct() const {
    if (smallest_hashes.size() < kKept) return static_cast<double>(smallest_hashes.size());
    double sampled = 0;
    for (const auto& [hash, count] : smallest_hashes) sampled += static_cast<double>(count);
    // `by_repeats` is exact when nothing repeats, but blind to one hash that comes very often.
    const double by_repeats = static_cast<double>(hashes) * (kKept / sampled);
    const double by_spacing =
        (kKept - 1) * 0x1p64 / static_cast<double>(smallest_hashes.rbegin()->first);
    return std::abs(by_spacing / by_repeats - 1) < 0.08
               ? by_repeats
               : std::min(by_spacing, static_cast<double>(hashes));
  }
};

}  // namespace gipfel
