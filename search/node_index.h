#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace gipfel {

// Finds nodes by their positions' hashes. A slot holds half of the hash, which is all that growing
// needs, and the node's number plus one.
class NodeIndex {
 public:
  void clear() {
    // The next search is likely to be about as large as the last.
    slots_.assign(std::clamp(std::bit_ceil(2 * size_), kFewestSlots, kMostSlotsKept), 0);
    size_ = 0;
  }

  void add(uint64_t hash, uint32_t number) {
    if (2 * ++size_ > slots_.size()) {
      const size_t larger = std::max(kFewestSlots, 2 * slots_.size());
      for (const uint64_t slot : std::exchange(slots_, std::vector<uint64_t>(larger))) {
        if (slot != 0) place(slot);
      }
    }
    place((hash & kHashHalf) | (number + 1));
  }

  template <typename Matches>
  std::optional<uint32_t> find(uint64_t hash, const Matches& matches) const {
    if (size_ == 0) return std::nullopt;
    for (size_t at = home(hash); slots_[at] != 0; at = (at + 1) & (slots_.size() - 1)) {
      const auto number = static_cast<uint32_t>(slots_[at]) - 1;
      if (((slots_[at] ^ hash) & kHashHalf) == 0 && matches(number)) return number;
    }
    return std::nullopt;
  }

  size_t bytes() const { return size_ * kSlotsPerNode * sizeof(uint64_t); }

 private:
  static constexpr uint64_t kHashHalf = ~uint64_t{0} << 32;
  static constexpr size_t kFewestSlots = 64;
  static constexpr size_t kMostSlotsKept = 1 << 16;
  static constexpr size_t kSlotsPerNode = 4;  // at the most

  size_t home(uint64_t hash) const { return (hash >> 32) & (slots_.size() - 1); }

  void place(uint64_t slot) {
    size_t at = home(slot);
    while (slots_[at] != 0) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }

  std::vector<uint64_t> slots_;
  size_t size_ = 0;
};

}  // namespace gipfel
