#include "arena/tally.h"

#include "core/potentials/stack_symmetry.h"

namespace gipfel {
namespace {

// Games that differ only by a symmetry, or by the order of their random turns, get the same hash.
template <GameType G>
uint64_t game_hash(const GameOf<G>& game, size_t first, size_t seat) {
  const auto positions = game.positions();
  const size_t last = positions.size() - 1;
  uint64_t least = UINT64_MAX;
  for (int symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
    uint64_t hash = 2 * last + seat;
    for (const size_t turn : {first, (first + last) / 2, last})
      hash = scramble(hash + transformed(positions[turn], static_cast<Symmetry>(symmetry)).hash());
    least = std::min(least, hash);
  }
  return least;
}

uint64_t game_hash(const PlayedGame& played, size_t seat) {
  const size_t side = played.swapped ? 1 - seat : seat;
  return played.game.visit(
      [&](const auto& game) { return game_hash(game, played.opening_turns(), side); });
}

}  // namespace

void Tally::add(const PlayedPair& pair) {
  if (pair.has_fault()) return;
  int half_points = 0;
  for (size_t game = 0; game < 2; ++game) {
    const PlayedGame& played = pair.games[game];
    const auto won = played.winning_seat();
    const int earned = !won ? 1 : (*won == PlayedPair::colour_of(0, game) ? 2 : 0);
    half_points += earned;
    ++*std::array{&losses, &unfinished, &wins}[earned];
    for (size_t player = 0; player < 2; ++player) {
      const Colour seat = PlayedPair::colour_of(player, game);
      seconds[player] += played.seconds[seat];
      for (size_t turn = played.opening_turns(); turn < played.game.length(); ++turn) {
        const Colour side = turn == 0 ? seat : played.colour_of(seat);
        turns[player] += played.game.mover(turn) == side ? 1 : 0;
      }
    }
  }
  const std::array hashes{game_hash(pair.games[0], 0), game_hash(pair.games[1], 1)};
  if (seen.contains(hashes[0]) || seen.contains(hashes[1])) return;
  if (seen.size() < kMostSeen) seen.insert(hashes.begin(), hashes.end());
  pairs.add(half_points);
}

double Tally::seconds_per_turn(size_t player) const {
  return seconds[player] / static_cast<double>(std::max<int64_t>(turns[player], 1));
}

MatchScore Tally::result() const {
  return {
      games(),        wins, losses, unfinished, pairs, score_estimate(pairs), elo_estimate(pairs),
      counted_games()};
}

std::string Tally::score_text() const {
  const Estimate score = score_estimate(pairs);
  return fmt::format("{:.1f}% ({:.1f}% to {:.1f}%) in {}{}", 100 * score.value, 100 * score.low,
                     100 * score.high, games_text(games(), counted_games()),
                     unfinished > 0 ? fmt::format(", {} unfinished", unfinished) : "");
}

std::string elo_text(const Estimate& elo) {
  return fmt::format("{:+.0f} Elo ({:+.0f} to {:+.0f})", elo.value, elo.low, elo.high);
}

std::string games_text(int64_t games, int64_t counted_games) {
  return fmt::format(
      "{} games{}", games,
      counted_games < games ? fmt::format(", {} without the repeats", counted_games) : "");
}

}  // namespace gipfel
