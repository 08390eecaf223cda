#pragma once

#include <atomic>
#include <span>
#include <thread>

#include "search/mcts/packed_turn.h"

namespace gipfel {

// A proof is a game-theoretic result, for the player who moves.
enum class Proof : uint8_t { kNone, kWin, kLoss };

struct Node;

// An edge is a turn that has been tried. Its values are for the player who makes the turn.
struct Edge {
  // The child is null before its evaluation, after it is pruned, or if it repeats a position.
  Node* child = nullptr;
  float prior = 0;
  float value = 0;  // the child's value at the last visit, or -1 or 1 once proven
  uint32_t visits = 0;
  uint32_t turn : 22 = 0;         // the turn's index in the position's TurnList
  uint32_t push : kPushBits = 0;  // the turn's packed_code
  Proof proof : 2 = Proof::kNone;
  bool is_expanding : 1 = false;  // A descent is evaluating its child.
  uint16_t in_flight = 0;         // virtual visits, which descents have begun or reserved
  uint16_t turns_to_end = 0;      // If the edge is proven, the game ends in this many turns.
};

// A node is locked for less time than a sleeping thread takes to wake.
class SpinLock {
 public:
  SpinLock() = default;
  // A copy of a node has a lock of its own.
  SpinLock(const SpinLock& /*other*/) {}
  SpinLock& operator=(const SpinLock& /*other*/) { return *this; }  // NOLINT(cert-oop54-cpp)

  void lock() {
    for (int tries = 0; is_held_.load(std::memory_order_relaxed) ||
                        is_held_.exchange(true, std::memory_order_acquire);
         ++tries) {
      if (tries > kTriesBeforeYielding) std::this_thread::yield();
    }
  }
  void unlock() { is_held_.store(false, std::memory_order_release); }

 private:
  static constexpr int kTriesBeforeYielding = 2000;
  std::atomic<bool> is_held_ = false;
};

// A node holds what the search knows of a position. It is always part of a NodeOf, and its packed
// turns follow it in memory, in the order of its TurnList.
struct Node {
  Edge* first_edge = nullptr;  // The array's capacity is the next power of two.
  double value_sum = 0;        // its own value and each edge's, times their visits
  uint32_t tried = 0;
  uint32_t turn_count = 0;   // 0 if the game is decided here
  uint32_t visits = 0;       // the sum of the edges' visits
  uint32_t lost_visits = 0;  // Visits to proven losses do not count towards the value.
  float value = 0;
  float network_value = 0;
  float likeliest_prior = 0;  // 0 until a descent first passes through
  float tried_prior = 0;      // the sum of the edges' priors
  float next_prior = 0;       // the prior of the likeliest untried turn
  uint16_t in_flight = 0;
  uint16_t turns_to_end = 0;  // If the node is proven, the game ends in this many turns.
  uint8_t kept_count = 0;
  Proof proof = Proof::kNone;
  bool omits_turns = false;    // It lists only the likely takes, so it is never proven lost.
  bool is_in_history = false;  // The position came before the root in the game.
  bool has_moved = false;      // During pruning, first_edge then points to the node's copy.
  mutable SpinLock lock;

  std::span<Edge> edges() { return {first_edge, tried}; }
  std::span<const Edge> edges() const { return {first_edge, tried}; }
  std::span<PackedTurn> turns() { return {reinterpret_cast<PackedTurn*>(this + 1), turn_count}; }
  std::span<const PackedTurn> turns() const {
    return {reinterpret_cast<const PackedTurn*>(this + 1), turn_count};
  }
  std::span<const TurnBlock> turn_blocks() const {
    return {reinterpret_cast<const TurnBlock*>(this + 1), block_count(turn_count)};
  }
  bool has_untried() const { return tried < turn_count; }
};

// Listing a node's turns again, to try one that has no code, would be much of a search's work. So a
// node keeps the likely ones whole.
template <GameType G>
struct KeptTurn {
  uint32_t index = 0;  // in the position's TurnList
  G::Turn turn;
};

template <GameType G>
struct GamePart {
  G::Position position;
  KeptTurn<G>* first_kept = nullptr;
};

// The game's part comes first, so that the packed turns directly follow the Node in every game.
template <GameType G>
struct NodeOf : GamePart<G>, Node {
  static constexpr size_t bytes(uint32_t turns) {
    return sizeof(NodeOf) + block_count(turns) * sizeof(TurnBlock);
  }
};

template <GameType G>
std::span<const KeptTurn<G>> kept_turns(const Node& node) {
  return {static_cast<const NodeOf<G>&>(node).first_kept, node.kept_count};
}

template <GameType G>
const G::Position& position_of(const Node& node) {
  return static_cast<const NodeOf<G>&>(node).position;
}

// Marks the edge with its child's proof, and the node too if that decides it.
void take_proof(Node& node, Edge& edge, Proof of_child, uint16_t childs_turns_to_end);
// Returns the quickest win or the longest defence. The node must be proven and have edges.
const Edge& proving_edge(const Node& node);
// Returns the index of the node's likeliest untried turn. There must be one.
inline uint32_t likeliest_untried(const Node& node) {
  return index_of(node.turn_blocks(), likeliest_of(node.turn_blocks()));
}

}  // namespace gipfel
