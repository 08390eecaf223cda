#include "experiments/balance/balance_tally.h"

#include <algorithm>

#include "core/potentials/stack_symmetry.h"
#include "stats/clusters.h"

namespace gipfel {

namespace {

// Listing the turns of every position would take as long as a random game itself.
constexpr size_t kBranchingStride = 16;
// Where the spread between clusters gives this many times the variance of luck, endless games would
// narrow an interval by only a tenth.
constexpr double kDominantSpread = 5;

template <typename Item>
Item& grown_to(std::vector<Item>& items, size_t index) {
  if (items.size() <= index) items.resize(index + 1);
  return items[index];
}

// Material changes only at a take.
int greatest_deficit(const auto& game, Colour winner) {
  int deficit = 0;
  for (size_t i = 0; i < game.turns().size(); ++i) {
    if (!game.turns()[i].takes()) continue;
    const auto& after = game.positions()[i + 1];
    deficit = std::max(deficit, game.rules().lost_material(after, winner) -
                                    game.rules().lost_material(after, opponent(winner)));
  }
  return deficit;
}

std::optional<float> lowest_value(const PlayedGame& played, Colour side) {
  std::optional<float> lowest;
  for (size_t i = 0; i < played.decisions.size(); ++i) {
    const auto value = played.decisions[i].value;
    if (value && played.game.mover(played.opening_turns() + i) == side)
      lowest = std::min(lowest.value_or(1), *value);
  }
  return lowest;
}

// Games that differ only by a symmetry or a transposition get the same hash. Stored tallies hold
// these hashes, so the function must not change.
uint64_t game_hash(const auto& game, bool swapped) {
  const size_t last = game.turns().size();
  uint64_t least = UINT64_MAX;
  for (int symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
    uint64_t hash = 2 * last + (swapped ? 1 : 0);
    for (const size_t turn : {last / 2, last}) {
      hash = scramble(hash +
                      transformed(game.positions()[turn], static_cast<Symmetry>(symmetry)).hash());
    }
    least = std::min(least, hash);
  }
  return scramble(least);  // DistinctCount needs them evenly spread.
}

void add_fates(const StackGame& game, FatesByKind& fates) {
  const auto of = [&](Potential kind) -> auto& { return fates[static_cast<size_t>(kind)]; };
  for (size_t i = 0; i < game.turns().size(); ++i) {
    StackPosition position = game.positions()[i];
    take(position, game.turns()[i].before);
    for (const Step step : game.turns()[i].steps()) {
      if (step == Step::declining()) {
        ++of(Potential::kTamsk).declined;
      } else if (step.is_use()) {
        ++of(potential_of(position.top(step.from()).type)).used;
      } else if (has_potential(step.type())) {
        PotentialFates& kind = of(potential_of(step.type()));
        ++(step.is_extra() ? kind.used : kind.entered);
      }
      make_step(position, step);
    }
  }
}

template <GameType G>
void add_course(BalanceTally& tally, const GameOf<G>& game, uint64_t index,
                std::optional<size_t> model, TurnLists& scratch) {
  auto& list = std::get<typename G::TurnList>(scratch);
  const auto won = game.winner();
  ByColour<size_t> entered;
  for (size_t i = 0; i < game.turns().size(); ++i) {
    const auto& position = game.positions()[i];
    entered[position.mover] += game.turns()[i].enters_gipf() ? 1 : 0;
    if (i % kBranchingStride != index % kBranchingStride) continue;
    list.generate(game.rules(), position);
    ++tally.branching_samples;
    tally.branching_sum += std::ssize(list.turns());
  }
  for (const Colour side : kColours) {
    tally.captures[static_cast<size_t>(side)] +=
        game.rules().lost_material(game.position(), opponent(side));
    if (game.rules().gipf_entries[side].most > 0)
      grown_to(tally.by_gipfs_entered[static_cast<size_t>(side)], entered[side]).add(won, model);
  }
  if (!won) return;

  ++tally.by_ending[static_cast<size_t>(ending(game.rules(), game.position(), opponent(*won)))];
  const int deficit = greatest_deficit(game, *won);
  tally.deficit_sum += deficit;
  tally.comebacks += deficit >= kComebackDeficit ? 1 : 0;
}

template <typename Part>
Part& begun(IfAny<Part>& part) {
  return part ? *part : part.emplace();
}

Proportion share_of(const Outcomes& part) {
  const auto finished = static_cast<double>(part.finished());
  return {finished == 0 ? 0.5 : static_cast<double>(part.white_wins) / finished, finished};
}

Clusters clusters_of(const std::vector<Outcomes>& parts) {
  std::vector<Proportion> shares(parts.size());
  std::ranges::transform(parts, shares.begin(), share_of);
  return Clusters(shares);
}

}  // namespace

void Outcomes::add(std::optional<Colour> winner, std::optional<size_t> model) {
  ++(!winner ? unfinished : (*winner == Colour::kWhite ? white_wins : black_wins));
  if (model) grown_to(by_model, *model).add(winner);
}

Outcomes& Outcomes::operator+=(const Outcomes& more) {
  white_wins += more.white_wins;
  black_wins += more.black_wins;
  unfinished += more.unfinished;
  for (size_t i = 0; i < more.by_model.size(); ++i) grown_to(by_model, i) += more.by_model[i];
  return *this;
}

void BalanceTally::add(const PlayedGame& played, const GameOrigin& origin,
                       const FirstTurns& first_turns, TurnLists& scratch) {
  const AnyGame& game = played.game;
  const auto won = game.winner();
  auto counted = won;
  if (game.rules().pie) {
    swaps = swaps.value_or(0) + (played.swapped ? 1 : 0);
    if (won)
      counted = played.winning_seat() == game.rules().first ? Colour::kWhite : Colour::kBlack;
  }
  const auto model = origin.seat ? std::optional(origin.seat->model) : std::nullopt;
  all.add(counted, model);
  grown_to(by_first_turn, first_turns.class_of(game.position(1))).add(counted, model);
  grown_to(by_sampled_moves, played.sampled_moves).add(counted, model);
  if (origin.seat) grown_to(begun(by_strength), origin.seat->strength).add(counted, model);
  // An earlier release's tally did not count by opening, and its later games cannot stand for all.
  if (origin.opening && (by_opening || all.games() == 1))
    grown_to(begun(by_opening), *origin.opening % kMostOpeningGroups).add(counted);
  if (all.games() <= kMostGamesForLines)
    ++begun(lines)[symmetric_hash(game.position(std::min(kLineTurns, game.length())))];
  ++grown_to(by_length, game.length());
  for (const Decision& decision : played.decisions) simulations += decision.simulations;
  game.visit([&](const auto& typed) {
    variety.add(game_hash(typed, played.swapped));
    add_course(*this, typed, played.index, model, scratch);
  });
  if (game.has_potentials()) add_fates(game.as<Potentials>(), begun(potentials));
  if (const auto lowest = won ? lowest_value(played, *won) : std::nullopt) {
    ++judged_games;
    upsets += (1 + *lowest) / 2 < kUpsetChance ? 1 : 0;
  }
}

double BalanceTally::distinct_share() const {
  return all.games() == 0 ? 1 : variety.distinct() / static_cast<double>(all.games());
}

Proportion BalanceTally::pooled_wins(const Outcomes& part) const {
  const auto [share, finished] = share_of(part);
  return {share, finished * distinct_share()};
}

Proportion BalanceTally::white_wins(const Outcomes& part, double z) const {
  Proportion wins = pooled_wins(part);
  if (!part.by_model.empty())
    wins.trials = std::min(wins.trials, clusters_of(part.by_model).trials_for_interval(z));
  return wins;
}

// The variances that the models and the openings add to the games' luck are summed.
Proportion BalanceTally::white_wins(double z) const {
  Proportion wins = white_wins(all, z);
  const double by_luck = pooled_wins(all).trials;
  if (!by_opening || by_luck == 0) return wins;
  const double by_openings = std::min(by_luck, clusters_of(*by_opening).trials_for_interval(z));
  wins.trials = 1 / (1 / wins.trials + 1 / by_openings - 1 / by_luck);
  return wins;
}

std::string BalanceTally::needs_more_of() const {
  const auto dominates = [&](const std::vector<Outcomes>& parts) {
    return parts.size() > 1 &&
           pooled_wins(all).trials / clusters_of(parts).effective_trials() >= kDominantSpread;
  };
  if (by_opening && dominates(*by_opening)) return "openings";
  return dominates(all.by_model) ? "models" : "";
}

}  // namespace gipfel
