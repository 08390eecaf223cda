#include "experiments/book/position_graph.h"

#include <algorithm>

#include "arena/first_turns.h"
#include "base/text.h"
#include "core/potentials/stack_symmetry.h"
#include "core/text/turn_text.h"

namespace gipfel {
namespace {

// This is the number of pushes. Only potentials give more first turns.
constexpr size_t kMostFirstTurns = 2 * size_t{kLineCount};

Symmetry symmetry_between(const StackPosition& from, const StackPosition& to) {
  for (int number = 0; number < kSymmetryCount; ++number) {
    const auto symmetry = static_cast<Symmetry>(number);
    if (transformed(from, symmetry) == to) return symmetry;
  }
  throw Error("two positions of the book have the same hash");
}

}  // namespace

PositionGraph::PositionGraph(const Rules& rules, const BookShape& shape)
    : rules_(rules), shape_(shape), nodes_{{.mover = rules.first}} {
  by_hash_[symmetric_hash(game(0).position())] = 0;
}

void PositionGraph::add(Appraisal appraisal) {
  const size_t from = appraisals_.size();
  const auto& turns = appraisals_.emplace_back(std::move(appraisal)).turns;
  const int next_depth = depth(from) + 1;
  if (next_depth > shape_.depth) return;
  const StackPosition position = game(from).position();
  for (const std::string& text : turns) {
    const StackTurn turn = parse_turn(rules_, position, text);
    const StackPosition next = play(position, turn);
    const uint64_t hash = symmetric_hash(next);
    if (const auto known = by_hash_.find(hash); known != by_hash_.end()) {
      ++merged_;
      if (depth(known->second) == next_depth)
        nodes_[from].branches.push_back({turn, known->second});
    } else if (size() < shape_.positions) {
      by_hash_[hash] = size();
      nodes_[from].branches.push_back({turn, size()});
      nodes_.push_back({from, turn, text, next_depth, next.mover});
    } else {
      nodes_[from].is_cut = true;
    }
  }
}

std::vector<size_t> PositionGraph::path_to(size_t node) const {
  std::vector<size_t> path;
  for (; node != 0; node = nodes_[node].parent) path.push_back(node);
  std::ranges::reverse(path);
  return path;
}

AnyGame PositionGraph::game(size_t node) const {
  AnyGame played(rules_);
  for (const size_t step : path_to(node)) played.play(nodes_[step].turn);
  return played;
}

std::string PositionGraph::line_text(size_t node) const {
  std::vector<std::string> texts;
  for (const size_t step : path_to(node)) texts.push_back(nodes_[step].turn_text);
  return join(texts, " ");
}

std::vector<size_t> PositionGraph::leaves() const {
  std::vector<size_t> found;
  for (size_t node = 1; node < appraisals_.size(); ++node) {
    if (std::ranges::none_of(nodes_[node].branches,
                             [&](const Branch& branch) { return is_appraised(branch); }))
      found.push_back(node);
  }
  return found;
}

std::vector<double> PositionGraph::values() const {
  std::vector<double> found(appraisals_.size());
  for (size_t number = found.size(); number-- > 0;) {
    const Node& node = nodes_[number];
    found[number] = appraisals_[number].value;
    if (node.is_cut || node.branches.empty() ||
        !std::ranges::all_of(node.branches, [&](const Branch& each) { return is_appraised(each); }))
      continue;
    const auto [least, most] = std::ranges::minmax(
        node.branches, {}, [&](const Branch& branch) { return found[branch.node]; });
    found[number] = found[node.mover == Colour::kWhite ? most.node : least.node];
  }
  return found;
}

std::vector<PositionGraph::Branch> PositionGraph::branches(size_t node,
                                                           const StackPosition& position) const {
  const StackPosition own = game(node).position();
  const Symmetry symmetry = symmetry_between(own, position);
  std::vector<Branch> found;
  for (const Branch& branch : nodes_[node].branches) {
    if (is_appraised(branch))
      found.push_back({transformed(own, branch.turn, symmetry), branch.node});
  }
  return found;
}

std::optional<Appraisal> appraise(const AnyGame& game, const BookSettings& settings,
                                  const Evaluator& evaluator, const StopFlag& stop) {
  if (const auto won = game.winner()) return Appraisal{*won == Colour::kWhite ? 1.0 : 0.0, {}};
  const auto searcher = settings.player.make_searcher();
  searcher->start(game, {{.simulations = settings.player.simulations, .tries_every_turn = true},
                         &evaluator,
                         static_cast<uint64_t>(settings.seed)});
  searcher->run({[&] { return stop.load(); }});
  if (stop) return std::nullopt;
  const std::vector<RankedTurn> ranked = searcher->ranked_turns();
  const double best = ranked.front().value;
  const double for_white = game.mover() == Colour::kWhite ? best : -best;
  Appraisal appraisal{std::round(5000 * (1 + for_white)) / 10'000, {}};
  const bool is_start = game.length() == 0;
  const auto first_turns = is_start ? std::optional<FirstTurns>(game.rules()) : std::nullopt;
  for (const RankedTurn& each : ranked) {
    if (appraisal.turns.size() == (is_start ? kMostFirstTurns : settings.shape.width)) break;
    if (first_turns) {
      const size_t number = first_turns->class_of(play(game.position(), each.turn));
      appraisal.turns.push_back(turn_text(game.position(), first_turns->classes()[number].front()));
    } else if ((best - each.value) / 2 <= settings.shape.max_loss) {
      appraisal.turns.push_back(turn_text(game.position(), each.turn));
    }
  }
  return appraisal;
}

}  // namespace gipfel
