#pragma once

#include <vector>

#include "models/network/evaluator.h"
#include "search/mcts/node.h"

namespace gipfel {

// This says which outputs a leaf needs from the network. In a game with many turns, or with a
// quick network, a position's turns are listed only at its second visit, which most never get.
enum class LeafRequest : uint8_t { kAll, kValue, kTurns };

// A descent is a path from the root, along which simulations run, with the leaf that the latest one
// reached.
template <GameType G = Gipf>
struct Descent {
  // In a multi-visit, a descent stays below one edge for several simulations, and only then backs
  // them up through that edge.
  struct Step {
    Node* node;
    uint32_t edge;
    uint16_t planned;
    uint16_t done;
  };

  int thread = 0;
  std::vector<Step> path;  // It starts at the root.
  Node* node = nullptr;    // Between simulations, this is where a path that is not empty ends.
  G::Position position;
  LeafOf<G> leaf;
  LeafRequest request = LeafRequest::kAll;
  float first_value = 0;  // For kTurns, this is the value from the position's earlier visits.

  bool is_decided() const {
    return request != LeafRequest::kValue && (leaf.turns.size() == 0 || leaf.turns.winning_turn());
  }
};

}  // namespace gipfel
