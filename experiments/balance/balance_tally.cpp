#include "experiments/balance/balance_tally.h"

#include <algorithm>

namespace gipfel {

namespace {

// Listing the turns of every position would take as long as a random game itself.
constexpr size_t kBranchingStride = 16;

template <typename Item>
Item& grown_to(std::vector<Item>& items, size_t index) {
  if (items.size() <= index) items.resize(index + 1);
  return items[index];
}

// Material changes only at a take.
int greatest_deficit(const Game& game, Colour winner) {
  int deficit = 0;
  for (size_t i = 0; i < game.turns().size(); ++i) {
    if (!game.turns()[i].takes()) continue;
    const Position& after = game.positions()[i + 1];
    deficit = std::max(deficit, game.rules().lost_material(after, winner) -
                                    game.rules().lost_material(after, opponent(winner)));
  }
  return deficit;
}

std::optional<float> lowest_value(const PlayedGame& played, Colour side) {
  std::optional<float> lowest;
  for (size_t i = 0; i < played.decisions.size(); ++i) {
    const auto value = played.decisions[i].value;
    if (value && played.game.positions()[played.opening_turns() + i].mover == side)
      lowest = std::min(lowest.value_or(1), *value);
  }
  return lowest;
}

}  // namespace

void Outcomes::add(std::optional<Colour> winner) {
  ++(!winner ? unfinished : (*winner == Colour::kWhite ? white_wins : black_wins));
}

void BalanceTally::add(const PlayedGame& played, const FirstTurns& first_turns, TurnList& scratch) {
  const Game& game = played.game;
  const auto won = game.winner();
  all.add(won);
  grown_to(by_first_turn, first_turns.class_of(game)).add(won);
  grown_to(by_departures, played.departures).add(won);
  ++grown_to(by_length, game.turns().size());
  for (const Decision& decision : played.decisions) simulations += decision.simulations;

  uint64_t hash = 0;
  ByColour<size_t> entered;
  for (size_t i = 0; i < game.turns().size(); ++i) {
    const Position& position = game.positions()[i];
    hash = scramble(hash + position.pieces.items[0] + kGoldenRatio * position.pieces.items[1] +
                    3 * position.gipfs);
    entered[position.mover] += game.turns()[i].enters_gipf() ? 1 : 0;
    if (i % kBranchingStride != played.index % kBranchingStride) continue;
    scratch.generate(game.rules(), position);
    ++branching_samples;
    branching_sum += std::ssize(scratch.turns());
  }
  variety.add(scramble(hash + game.position().hash()));
  for (const Colour side : kColours) {
    captures[static_cast<size_t>(side)] +=
        game.rules().lost_material(game.position(), opponent(side));
    if (game.rules().gipf_entries[side].most > 0)
      grown_to(by_gipfs_entered[static_cast<size_t>(side)], entered[side]).add(won);
  }
  if (!won) return;

  ++by_ending[static_cast<size_t>(ending(game.rules(), game.position(), opponent(*won)))];
  const int deficit = greatest_deficit(game, *won);
  deficit_sum += deficit;
  comebacks += deficit >= kComebackDeficit ? 1 : 0;
  if (const auto lowest = lowest_value(played, *won)) {
    ++judged_games;
    upsets += (1 + *lowest) / 2 < kUpsetChance ? 1 : 0;
  }
}

double BalanceTally::distinct_share() const {
  return all.games() == 0 ? 1 : variety.distinct() / static_cast<double>(all.games());
}

Proportion BalanceTally::white_wins(const Outcomes& part) const {
  const auto finished = static_cast<double>(part.finished());
  if (finished == 0) return {0.5, 0};
  return {static_cast<double>(part.white_wins) / finished, finished * distinct_share()};
}

}  // namespace gipfel
