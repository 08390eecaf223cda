#pragma once

#include <atomic>
#include <span>
#include <thread>

#include "search/mcts/packed_turn.h"

namespace gipfel {

// What is known for certain, for the player who moves.
enum class Proof : uint8_t { kNone, kWin, kLoss };

struct Node;

// A turn that has been tried. Its values are for the player who makes it.
struct Edge {
  Node* child = nullptr;  // none before its evaluation, after pruning, or if it repeats a position
  float prior = 0;
  float value = 0;  // its child's when it was last visited, or -1 or 1 once it is proven
  uint32_t visits = 0;
  uint32_t turn : 22 = 0;         // its place in the position's TurnList
  uint32_t push : kPushBits = 0;  // its packed_code
  Proof proof : 2 = Proof::kNone;
  bool is_expanding : 1 = false;  // A descent is evaluating its child.
  uint16_t in_flight = 0;         // visits that descents have begun or set aside
  uint16_t turns_to_end = 0;      // if it is proven, itself included
};

// A node is held for less time than a sleeping thread takes to wake.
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

// What is known of a position. It is always part of a NodeOf, and its packed turns follow it in
// memory, in the order of its TurnList.
struct Node {
  Edge* first_edge = nullptr;  // with room up to the next power of two
  double value_sum = 0;        // of its own evaluation, and each edge's value times its visits
  uint32_t tried = 0;
  uint32_t turn_count = 0;   // 0 if the game is decided here
  uint32_t visits = 0;       // the sum of its edges'
  uint32_t lost_visits = 0;  // Those of turns that are proven to lose are no part of its value.
  float value = 0;
  float network_value = 0;
  float likeliest_prior = 0;  // 0 until a descent first passes through
  float tried_prior = 0;      // the sum of its edges'
  float next_prior = 0;       // of the likeliest untried turn
  uint16_t in_flight = 0;
  uint16_t turns_to_end = 0;  // if it is proven
  Proof proof = Proof::kNone;
  bool is_in_history = false;  // It came before the root in the game.
  bool has_moved = false;      // to where its first edge's child is, while the graph is pruned
  mutable SpinLock lock;

  std::span<Edge> edges() { return {first_edge, tried}; }
  std::span<const Edge> edges() const { return {first_edge, tried}; }
  std::span<PackedTurn> turns() { return {reinterpret_cast<PackedTurn*>(this + 1), turn_count}; }
  std::span<const PackedTurn> turns() const {
    return {reinterpret_cast<const PackedTurn*>(this + 1), turn_count};
  }
  bool has_untried() const { return tried < turn_count; }
};

// Listing many turns again to try one would be much of a search's work, so a node keeps its
// likeliest.
template <GameType G>
struct KeptTurn {
  static constexpr uint32_t kNone = UINT32_MAX;
  uint32_t index = kNone;  // in the position's TurnList
  G::Turn turn;
};
inline constexpr size_t kKeptTurns = 6;

template <GameType G>
struct GamePart {
  G::Position position;
};
template <GameType G>
  requires G::kHasManyTurns
struct GamePart<G> {
  G::Position position;
  std::array<KeptTurn<G>, kKeptTurns> kept_turns;
};

// The game's part comes first, so that the packed turns are found alike in every game.
template <GameType G>
struct NodeOf : GamePart<G>, Node {
  static constexpr size_t bytes(uint32_t turns) {
    return sizeof(NodeOf) + turns * sizeof(PackedTurn);
  }
};

template <GameType G>
const G::Position& position_of(const Node& node) {
  return static_cast<const NodeOf<G>&>(node).position;
}

// Marks the edge with its child's proof, and the node too if that decides it.
void take_proof(Node& node, Edge& edge, Proof of_child, uint16_t childs_turns_to_end);
// The quickest win or the longest defence. The node must be proven, with edges.
const Edge& proving_edge(const Node& node);
// The place of its likeliest untried turn, of which there must be one.
uint32_t likeliest_untried(const Node& node);

}  // namespace gipfel
