#pragma once

#include "core/potentials/stack_position.h"

namespace gipfel {

// An outline is enough of a position to tell it from the others that one turn can reach. It is
// small enough to stay in registers through a take or a push that leaves the stacks alone, which
// makes it several times as quick as playing the turn.
struct Outline {
  Bitboard own;
  Bitboard other;
  Bitboard gipfs;
  Bitboard loaded;
  std::array<Bitboard, 3> kinds;  // All three are clear for a piece with no potential.
  uint64_t counters;              // the mover's reserve, entry and hand
  uint64_t beneath;

  explicit Outline(const StackPosition& position)
      : own(position.own()),
        other(position.other()),
        gipfs(position.gipfs),
        loaded(position.loaded()),
        kinds(position.kind_bits()),
        counters(counters_of(position)),
        beneath(position.hash_of_covered(0)) {}

  static uint64_t counters_of(const StackPosition& position) {
    const Colour mover = position.mover;
    uint64_t sum = static_cast<uint64_t>(position.entry[mover]) +
                   4 * std::bit_cast<uint8_t>(position.quota[mover]);
    for (const uint8_t number : position.hands[mover].items) sum = 8 * sum + number;
    return 256 * sum + position.reserve[mover];
  }

  Bitboard used() const { return (kinds[0] | kinds[1] | kinds[2]) & ~loaded; }

  template <typename Change>
  Outline changed(const Change& change) const {
    Outline next = *this;
    next.own = change(own);
    next.other = change(other);
    next.gipfs = change(gipfs);
    next.loaded = change(loaded);
    next.kinds = {change(kinds[0]), change(kinds[1]), change(kinds[2])};
    return next;
  }

  Outline after_take(Bitboard spots, int returned) const {
    Outline next = changed([=](Bitboard pieces) { return pieces & ~spots; });
    next.counters += returned;
    return next;
  }

  // `alone` has the entering piece on every spot, and the counters as they are after the push.
  Outline after_push(const LineShift& line_shift, const Outline& alone) const {
    Outline next = changed([&](Bitboard pieces) { return line_shift.moved(pieces); });
    const Bitboard entry = line_shift.entry();
    next.own |= entry;
    next.gipfs |= alone.gipfs & entry;
    next.loaded |= alone.loaded & entry;
    for (size_t i = 0; i < kinds.size(); ++i) next.kinds[i] |= alone.kinds[i] & entry;
    next.counters = alone.counters;
    return next;
  }

  uint64_t key() const {
    return beneath + hash_pair(own, other, 0) + hash_pair(gipfs, loaded, 1) +
           hash_pair(kinds[0], kinds[1], 2) + hash_pair(kinds[2], counters, 3);
  }
};

}  // namespace gipfel
