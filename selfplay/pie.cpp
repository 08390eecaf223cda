#include "selfplay/pie.h"

#include <algorithm>
#include <cmath>

#include "core/potentials/stack_symmetry.h"

namespace gipfel {

template <GameType G>
std::vector<GameOf<G>> continuations(const GameOf<G>& game) {
  typename G::TurnList list;
  list.generate(game.rules(), game.position());
  DistinctPositions reached;
  std::vector<GameOf<G>> games;
  for (const auto& turn : list.turns()) {
    if (reached.add(play(game.position(), turn))) games.emplace_back(game).play(turn);
  }
  return games;
}

template <GameType G>
std::span<Leaf* const> Judging<G>::next_leaves(Random& random) {
  while (judged_.size() < games_.size()) {
    const GameOf<G>& game = games_[judged_.size()];
    if (const auto won = game.winner()) {
      judged_.push_back({*won == game.position().mover ? 1.0F : -1.0F});
      continue;
    }
    if (!player_) {
      player_ = maker_.make<G>();
      player_->begin_turn(game, random);
    }
    if (const auto leaves = player_->next_leaves(); !leaves.empty()) return leaves;
    const Choice<G> choice = player_->decide();
    if (player_->judge() != Judge::kBySearch) break;
    judged_.push_back({player_->judgement(choice), choice});
    player_.reset();
  }
  return {};
}

template <GameType G>
Choice<G> Judging<G>::most_even_turn(Random& random) const {
  Choice<G> choice;
  std::vector<float> costs;
  for (size_t i = 0; i < games_.size(); ++i) {
    costs.push_back(games_[i].winner() ? judged_[i].lead : std::abs(judged_[i].lead));
    choice.simulations += judged_[i].decision.simulations;
  }
  const float least = std::ranges::min(costs);
  std::vector<size_t> ties;
  for (size_t i = 0; i < costs.size(); ++i) {
    if (costs[i] == least) ties.push_back(i);
  }
  const size_t chosen = ties[random.below(ties.size())];
  choice.turn = games_[chosen].turns().back();
  if (const std::optional<float> value = judged_[chosen].decision.value) choice.value = -*value;
  return choice;
}

template <GameType G>
bool Judging<G>::favours(Colour side) const {
  const float lead = judged_.front().lead;
  return games_.front().position().mover == side ? lead > 0 : lead < 0;
}

template std::vector<Game> continuations(const Game&);
template std::vector<StackGame> continuations(const StackGame&);
template class Judging<Gipf>;
template class Judging<Potentials>;

}  // namespace gipfel
