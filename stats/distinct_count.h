#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>

namespace gipfel {

// How many of a stream's hashes differ, in constant memory: it keeps the smallest of them, which
// are a fair sample. The count is exact up to kKept, and good to about 4% beyond.
struct DistinctCount {
  static constexpr size_t kKept = 2048;

  std::map<uint64_t, int64_t> smallest;  // how often each has come
  int64_t total = 0;

  void add(uint64_t hash) {
    ++total;
    if (smallest.size() == kKept && hash > smallest.rbegin()->first) return;
    ++smallest[hash];
    if (smallest.size() > kKept) smallest.erase(std::prev(smallest.end()));
  }

  double distinct() const {
    if (smallest.size() < kKept) return static_cast<double>(smallest.size());
    double sampled = 0;
    for (const auto& [hash, count] : smallest) sampled += static_cast<double>(count);
    // The first is exact when nothing repeats, but blind to one hash that comes very often.
    const double by_repeats = static_cast<double>(total) * (kKept / sampled);
    const double by_spacing = (kKept - 1) * 0x1p64 / static_cast<double>(smallest.rbegin()->first);
    return std::abs(by_spacing / by_repeats - 1) < 0.08
               ? by_repeats
               : std::min(by_spacing, static_cast<double>(total));
  }
};

}  // namespace gipfel
