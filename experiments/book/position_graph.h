#pragma once

#include <unordered_map>

#include "base/json_fields.h"
#include "experiments/book/book_settings.h"

namespace gipfel {

// What a search made of one position. A value is White's expected score, from 0 to 1.
struct Appraisal {
  double value = 0;
  std::vector<std::string> turns;  // to follow, the best first
};
GIPFEL_JSON(Appraisal, value, turns)

// A book's positions, numbered breadth first from the start, and appraised in that order. Lines
// that reach one position, or its mirror image, share its node.
class PositionGraph {
 public:
  struct Branch {
    StackTurn turn;
    size_t node = 0;
  };

  PositionGraph(const Rules& rules, const BookShape& shape);

  // The graph grows as positions are appraised.
  size_t size() const { return nodes_.size(); }
  const std::vector<Appraisal>& appraisals() const { return appraisals_; }
  bool is_complete() const { return appraisals_.size() == size(); }
  // Returns the number of transpositions: turns that led to a position already in the graph.
  int64_t merged() const { return merged_; }
  // Adds the appraisal of the first position that has none.
  void add(Appraisal appraisal);

  // Returns the game of the first line that reached the node.
  AnyGame game(size_t node) const;
  std::string line_text(size_t node) const;
  int depth(size_t node) const { return nodes_[node].depth; }

  // Returns the appraised nodes at which lines end.
  std::vector<size_t> leaves() const;
  // Returns each appraised node's value, by minimax where all of its turns lead to appraised nodes.
  std::vector<double> values() const;
  // Returns the node's branches to appraised nodes, as they are played in `position`, which is the
  // node's own or a mirror image of it.
  std::vector<Branch> branches(size_t node, const StackPosition& position) const;

 private:
  struct Node {
    size_t parent = 0;
    StackTurn turn{};
    std::string turn_text{};
    int depth = 0;
    Colour mover{};
    std::vector<Branch> branches{};  // always to the next depth
    bool is_cut = false;             // The budget left some out.
  };

  bool is_appraised(const Branch& branch) const { return branch.node < appraisals_.size(); }
  std::vector<size_t> path_to(size_t node) const;

  Rules rules_;
  BookShape shape_;
  std::vector<Node> nodes_;
  std::unordered_map<uint64_t, size_t> by_hash_;
  std::vector<Appraisal> appraisals_;
  int64_t merged_ = 0;
};

// Searches the position once, on this thread. Returns nothing if the search was stopped.
std::optional<Appraisal> appraise(const AnyGame& game, const BookSettings& settings,
                                  const Evaluator& evaluator, const StopFlag& stop);

}  // namespace gipfel
