#pragma once

#include "core/potentials/stack_position.h"

namespace gipfel {

// Enough of a position to tell it from the others that one turn can reach. It is small enough to
// stay in registers through a take or a push that leaves the stacks alone, which makes it several
// times as quick as playing the turn.
struct Outline {
  Bitboard own;
  Bitboard other;
  Bitboard gipfs;
  Bitboard loaded;
  std::array<Bitboard, 3> kinds;  // All three are clear for a piece with no potential.
  uint64_t counters;              // the mover's reserve, entry and hand
  uint64_t beneath = 0;

  explicit Outline(const StackPosition& position)
      : own(position.own()),
        other(position.other()),
        gipfs(position.gipfs),
        loaded(position.loaded()),
        kinds(kinds_of(position)),
        counters(counters_of(position)) {
    for (const auto& [spot, piece] : position.covered())
      beneath = scramble(beneath + 1 + static_cast<uint64_t>(spot) +
                         64 * static_cast<uint64_t>(piece.sort));
  }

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

  // `alone` has just the piece that enters, on every spot, and the counters that follow.
  Outline after_push(const Shove& shove, const Outline& alone) const {
    Outline next = changed([&](Bitboard pieces) { return shove.moved(pieces); });
    const Bitboard entry = shove.entry();
    next.own |= entry;
    next.gipfs |= alone.gipfs & entry;
    next.loaded |= alone.loaded & entry;
    for (size_t i = 0; i < kinds.size(); ++i) next.kinds[i] |= alone.kinds[i] & entry;
    next.counters = alone.counters;
    return next;
  }

  // Each product folds its upper half into its lower, as in wyhash.
  uint64_t key() const {
    const auto mix = [](uint64_t first, uint64_t second, uint64_t number) {
      const auto product = static_cast<unsigned __int128>(first ^ scramble(2 * number + 1)) *
                           (second ^ scramble(2 * number + 2));
      return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
    };
    return beneath + mix(own, other, 0) + mix(gipfs, loaded, 1) + mix(kinds[0], kinds[1], 2) +
           mix(kinds[2], counters, 3);
  }

 private:
  static std::array<Bitboard, 3> kinds_of(const StackPosition& position) {
    const Bitboard dvonn = position.with(Potential::kDvonn);
    const Bitboard punct = position.with(Potential::kPunct);
    return {position.with(Potential::kTamsk) | dvonn | punct,
            position.with(Potential::kZertz) | dvonn, position.with(Potential::kYinsh) | punct};
  }
};

}  // namespace gipfel
