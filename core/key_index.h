#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/random.h"

namespace gipfel {

// This hash map from 64-bit keys to indices empties in constant time and keeps its memory.
class KeyIndex {
 public:
  void clear() {
    ++generation_;
    size_ = 0;
  }
  size_t size() const { return size_; }

  // Returns the index of `key`. A new key is first added with `index`.
  uint32_t find_or_add(uint64_t key, uint32_t index) {
    if (size_ > kFew) return find_or_add_in_table(key, index);
    for (size_t i = 0; i < size_; ++i) {
      if (few_keys_[i] == key) return few_indices_[i];
    }
    if (size_ == kFew) return move_to_table(key, index);
    few_keys_[size_] = key;
    return few_indices_[size_++] = index;
  }

  // Adds the key, and returns whether it was new.
  bool add(uint64_t key) {
    const auto index = static_cast<uint32_t>(size_);
    return find_or_add(key, index) == index;
  }

 private:
  struct Slot {
    uint64_t key = 0;
    uint64_t generation = 0;
    uint32_t index = 0;
  };

  uint32_t find_or_add_in_table(uint64_t key, uint32_t index) {
    if (2 * size_ >= slots_.size()) grow();
    for (size_t at = (key * kGoldenRatio) >> 40;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.generation != generation_) {
        slot = {key, generation_, index};
        ++size_;
        return index;
      }
      if (slot.key == key) return slot.index;
    }
  }

  [[gnu::noinline]] uint32_t move_to_table(uint64_t key, uint32_t index) {
    size_ = 0;
    for (size_t i = 0; i < kFew; ++i) find_or_add_in_table(few_keys_[i], few_indices_[i]);
    return find_or_add_in_table(key, index);
  }

  void grow() {
    const auto old =
        std::exchange(slots_, std::vector<Slot>(std::max<size_t>(64, 2 * slots_.size())));
    size_ = 0;
    for (const Slot& slot : old) {
      if (slot.generation == generation_) find_or_add_in_table(slot.key, slot.index);
    }
  }

  // Up to this many keys are searched linearly. Most uses have no more, and would find the table
  // gone from the cache.
  static constexpr size_t kFew = 12;
  std::array<uint64_t, kFew> few_keys_{};
  std::array<uint32_t, kFew> few_indices_{};
  std::vector<Slot> slots_;
  uint64_t generation_ = 1;
  size_t size_ = 0;
};

}  // namespace gipfel
