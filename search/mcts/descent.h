#pragma once

#include <vector>

#include "models/network/evaluator.h"
#include "search/mcts/node.h"

namespace gipfel {

// What a leaf is evaluated for. A game with many turns leaves them to a second visit, which
// most positions never get.
enum class LeafRequest : uint8_t { kAll, kValue, kTurns };

// A place in the tree from which simulations go on, and the new position that the latest one met.
template <GameType G = Gipf>
struct Descent {
  // A descent stays below an edge for a run of simulations, and only then tells the edge of them.
  struct Step {
    Node* node;
    uint32_t edge;
    uint16_t planned;
    uint16_t done;
  };

  int thread = 0;
  std::vector<Step> path;  // from the root
  Node* node = nullptr;    // at the end of a path that is not empty, between simulations
  G::Position position;
  LeafOf<G> leaf;
  LeafRequest request = LeafRequest::kAll;

  bool is_decided() const {
    return request != LeafRequest::kValue && (leaf.turns.size() == 0 || leaf.turns.winning_turn());
  }
};

}  // namespace gipfel
