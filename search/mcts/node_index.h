#pragma once

#include <algorithm>
#include <bit>

#include "base/aligned.h"
#include "search/mcts/node.h"

namespace gipfel {

// This transposition table finds nodes by their positions. Threads may add and find concurrently. A
// node that finds no free slot nearby is left out, which costs only its transpositions.
class NodeIndex {
 public:
  // Empties the table, and makes room for `nodes`.
  void reset(size_t nodes) { Slots(slots_for(nodes)).swap(slots_); }
  bool has_room_for(size_t nodes) const { return 2 * nodes <= slots_.size(); }
  // No other thread may be using the table.
  void grow(size_t nodes) {
    Slots old(slots_for(nodes));
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.hash != 0) add(slot.hash, slot.node);
    }
  }

  void add(uint64_t hash, Node* node) {
    for (size_t step = 0; step < kMostSteps; ++step) {
      Slot& slot = slots_[(hash + step) & (slots_.size() - 1)];
      uint64_t empty = 0;
      if (slot.hash.load(std::memory_order_relaxed) != 0 ||
          !slot.hash.compare_exchange_strong(empty, hash, std::memory_order_relaxed))
        continue;
      slot.node.store(node, std::memory_order_release);
      return;
    }
  }

  void prefetch(uint64_t hash) const { __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]); }

  template <GameType G>
  Node* find(uint64_t hash, const G::Position& position) const {
    for (size_t step = 0; step < kMostSteps; ++step) {
      const Slot& slot = slots_[(hash + step) & (slots_.size() - 1)];
      const uint64_t held = slot.hash.load(std::memory_order_relaxed);
      if (held == 0) break;
      Node* const node = held == hash ? slot.node.load(std::memory_order_acquire) : nullptr;
      if (node != nullptr && position_of<G>(*node) == position) return node;
    }
    return nullptr;
  }

  size_t bytes() const { return slots_.size() * sizeof(Slot); }

 private:
  struct Slot {
    std::atomic<uint64_t> hash = 0;
    std::atomic<Node*> node = nullptr;
  };
  using Slots = AlignedVector<Slot>;

  static constexpr size_t kMostSteps = 32;
  static size_t slots_for(size_t nodes) { return std::bit_ceil(std::max<size_t>(2 * nodes, 256)); }

  Slots slots_;
};

}  // namespace gipfel
