#include "models/network/counters.h"

namespace gipfel {

std::array<uint16_t, kCounterCount> counter_rows(const Position& position,
                                                 std::array<int, 2> unseen) {
  std::array<uint16_t, kCounterCount> rows{};
  size_t next = 0;
  int first = 0;
  const auto add = [&](int value) {
    rows[next] = static_cast<uint16_t>(first + value);
    first += kRowsOfCounters[next++];
  };
  ByColour<int> material;
  for (const Colour side : {position.mover, opponent(position.mover)}) {
    const int gipfs = count(position.pieces[side] & position.gipfs);
    material[side] = position.reserve[side] + count(position.pieces[side]) + gipfs +
                     unseen[side == position.mover ? 0 : 1];
    add(position.reserve[side]);
    add(material[side]);
    add(gipfs);
    add(static_cast<int>(position.entry[side]));
  }
  add(kMaxMaterial + material[position.mover] - material[opponent(position.mover)]);
  return rows;
}

}  // namespace gipfel
