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
  uint32_t turn = 0;  // the turn's index in the position's TurnList
  float probability = 0;
};

// A decision holds a player's evaluation of a position.
struct Decision {
  std::optional<float> value;       // for the mover, from -1 to 1, if the player has an opinion
  bool proven = false;              // Then the value is exactly -1 or 1.
  std::vector<PolicyEntry> policy;  // the visit distribution, or the training target
  int64_t simulations = 0;
};

template <GameType G>
struct Choice : Decision {
  G::Turn turn;
};

// This is a root turn with a finished search's statistics.
template <GameType G>
struct TriedTurn {
  G::Turn turn;
  float value = 0;  // for the mover
  uint32_t visits = 0;
  float prior = 0;
};

// This says how a player tells which side stands better.
enum class Judge : uint8_t { kCannot, kByCoin, kBySearch };

// An outside engine crashed, hung or broke the rules. The game then has no result.
class PlayerFault : public Error {
 public:
  using Error::Error;
};

// A signal handler or another thread sets this flag to end work early.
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
  // Returns leaves that the caller must evaluate before it calls again, or none once the player can
  // decide.
  virtual std::span<Leaf* const> next_leaves() { return {}; }
  virtual Choice<G> decide() = 0;

  // After decide(), returns the turns that the player tried and did not prove lost, with its choice
  // first. There are none if the position is proven, or if the player has randomness of its own.
  virtual std::vector<TriedTurn<G>> tried_turns() const { return {}; }
  virtual Judge judge() const { return Judge::kCannot; }
  // Rates the last decision's position from -1 to 1 for the mover, if the player judges by search.
  virtual float judgement(const Decision& decision) const { return decision.value.value_or(0); }
};

// Returns a seed for one turn. It depends only on the game and `seed`, so the turn is the same
// after an undo or in another program.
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
