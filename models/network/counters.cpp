#include "models/network/counters.h"

namespace gipfel {

std::array<uint16_t, kCounterCount> counter_rows(const Position& position,
                                                 std::array<int, 2> unseen) {
  std::array<uint16_t, kCounterCount> rows{};
  size_t next = 0;
  int first = 0;
  const auto add = [&](int value, int max) {
    rows[next++] = static_cast<uint16_t>(first + value);
    first += max + 1;
  };
  ByColour<int> material;
  for (const Colour side : {position.mover, opponent(position.mover)}) {
    const int gipfs = count(position.pieces[side] & position.gipfs);
    material[side] = position.reserve[side] + count(position.pieces[side]) + gipfs +
                     unseen[side == position.mover ? 0 : 1];
    add(position.reserve[side], kMaxMaterial);
    add(material[side], kMaxMaterial);
    add(gipfs, kMaxGipfs);
    add(static_cast<int>(position.entry[side]), 2);
  }
  add(kMaxMaterial + material[position.mover] - material[opponent(position.mover)], 0);
  return rows;
}

}  // namespace gipfel
