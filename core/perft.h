#pragma once

#include "core/game_type.h"

namespace gipfel {

// `lists` holds one list for each turn that is left to play.
template <GameType G>
uint64_t perft(const Rules& rules, const typename G::Position& position,
               std::span<typename G::TurnList> lists) {
  if (lists.empty()) return 1;
  auto& list = lists.front();
  list.generate(rules, position);
  list.require_whole();
  if (lists.size() == 1) return list.size();
  uint64_t sum = 0;
  for (const auto& turn : list.turns())
    sum += perft<G>(rules, play(position, turn), lists.subspan(1));
  return sum;
}

// Counts the sequences of `depth` turns. Turns that reach the same position count once.
template <GameType G = Gipf>
uint64_t perft(const Rules& rules, const typename G::Position& position, int depth) {
  std::vector<typename G::TurnList> lists(depth);
  return perft<G>(rules, position, std::span(lists));
}

}  // namespace gipfel
