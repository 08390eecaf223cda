#pragma once

#include <concepts>

#include "core/turn_list.h"

namespace gipfel {

// This concept is all that the search and the runner know of a game.
template <typename G>
concept GameType =
    requires(const Rules& rules, G::Position position, G::Turn turn, G::TurnList list) {
      { G::start(rules) } -> std::same_as<typename G::Position>;
      { play(position, turn) } -> std::same_as<typename G::Position>;
      { winner(rules, position) } -> std::same_as<std::optional<Colour>>;
      { position.mover } -> std::convertible_to<Colour>;
      { position.hash() } -> std::same_as<uint64_t>;
      { position.key() } -> std::same_as<uint64_t>;
      { position.material(position.mover) } -> std::same_as<int>;  // Material never rises.
      list.generate(rules, position);
      list.settle(rules, position);
      { list.turns() } -> std::same_as<std::span<const typename G::Turn>>;
      // In a game with few turns, most have a short code from which they can be rebuilt.
      { G::kHasManyTurns } -> std::convertible_to<bool>;
    };

// This game type is GIPF without potentials.
struct Gipf {
  using Position = gipfel::Position;
  using Turn = gipfel::Turn;
  using TurnList = gipfel::TurnList;
  using TakeFinder = gipfel::TakeFinder;

  static Position start(const Rules& rules) { return rules.start(); }

  static constexpr bool kHasManyTurns = false;
  static constexpr int kNoCode = 127;
  static constexpr int kGipfBit = 64;
  static constexpr int code(Turn turn) {
    const int quiet = static_cast<int>(turn.push()) | (turn.enters_gipf() ? kGipfBit : 0);
    return turn.takes() ? kNoCode : quiet;
  }
  static constexpr Turn coded_turn(int code) {
    return {0, static_cast<Push>(code % kGipfBit), code >= kGipfBit, 0};
  }
};

}  // namespace gipfel
