#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "base/error.h"
#include "base/random.h"
#include "core/game.h"
#include "models/network/evaluator.h"

namespace gipfel {

struct PolicyEntry {
  uint32_t turn = 0;  // its place in the position's TurnList
  float probability = 0;
};

// What a player makes of a position.
struct Decision {
  std::optional<float> value;       // for the mover, from -1 to 1, if the player has an opinion
  bool proven = false;              // Then the value is exactly -1 or 1.
  std::vector<PolicyEntry> policy;  // how the search shared itself out, or its training target
  int64_t simulations = 0;
};

template <GameType G>
struct Choice : Decision {
  G::Turn turn;
};

// A turn of the root, as a finished search saw it.
template <GameType G>
struct TriedTurn {
  G::Turn turn;
  float value = 0;  // for the mover
  uint32_t visits = 0;
  float prior = 0;
};

// How a player tells which side stands better.
enum class Judge : uint8_t { kCannot, kByCoin, kBySearch };

// An outside engine crashed, hung or broke the rules. The game then has no result.
class PlayerFault : public Error {
 public:
  using Error::Error;
};

// Set from a signal handler or another thread, to end work early.
using StopFlag = std::atomic<bool>;

// Plays one game, for one side or both. A player hands out leaves instead of evaluating them, so
// that the caller can batch the leaves of many games.
template <GameType G>
class Player {
 public:
  virtual ~Player() = default;

  // Starts on the game's present position, which must not be over. Both arguments must stay as
  // they are until decide() returns.
  virtual void begin_turn(const GameOf<G>& game, Random& random) = 0;
  // The caller must evaluate them before calling again. There are none once it can decide.
  virtual std::span<Leaf* const> next_leaves() { return {}; }
  virtual Choice<G> decide() = 0;

  // After decide(): the turns that it tried and did not prove lost, with its choice first. There
  // are none if the position is proven, or if the player's games vary as they are.
  virtual std::vector<TriedTurn<G>> tried_turns() const { return {}; }
  virtual Judge judge() const { return Judge::kCannot; }
  // Of its last decision, if it judges by search: above 0 if the mover stands better, up to 1.
  virtual float judgement(const Decision& decision) const { return decision.value.value_or(0); }
};

// So that a turn depends on the game and the seed alone, also after an undo or in another program.
template <GameType G>
uint64_t turn_seed(uint64_t seed, const GameOf<G>& game) {
  return derive_seed(seed, game.position().hash()) + game.turns().size();
}

// Takes one turn from start to finish. `evaluator` may be null for a player that needs none.
template <GameType G>
Choice<G> think(Player<G>& player, const Evaluator* evaluator, const GameOf<G>& game,
                Random& random) {
  player.begin_turn(game, random);
  for (auto leaves = player.next_leaves(); !leaves.empty(); leaves = player.next_leaves()) {
    if (evaluator == nullptr) throw Error("the player needs a model");
    evaluator->evaluate(leaves);
  }
  return player.decide();
}

}  // namespace gipfel
