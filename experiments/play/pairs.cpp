#include "experiments/play/pairs.h"

#include <fmt/format.h>

#include "core/symmetry.h"
#include "experiments/experiment.h"

namespace gipfel {
namespace {

// The same for games that differ only by a symmetry, or by the order of their random turns.
uint64_t game_hash(const PlayedGame& played, size_t seat) {
  const auto& positions = played.game.positions();
  const size_t first = played.opening_turns();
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

}  // namespace

void PairSettings::declare(Schema& schema) {
  declare_seed(schema, seed);
  declare_rules_mix(schema, rules);
  schema.number("opening_turns", opening_turns, {0, 20},
                "Each pair of games starts with the same random turns.");
  schema.number("max_turns", max_turns, {21, 10'000}, "A game that lasts this long is unfinished.");
  schema.number(
      "max_faults", max_faults, {0, 1e6},
      "The run stops with an error after more crashes, hangs and illegal turns than this.");
}

void Tally::add(const PlayedPair& pair) {
  if (pair.has_fault()) return;
  int half_points = 0;
  for (size_t game = 0; game < 2; ++game) {
    const PlayedGame& played = pair.games[game];
    const auto won = played.game.winner();
    const int earned = !won ? 1 : (*won == PlayedPair::colour_of(0, game) ? 2 : 0);
    half_points += earned;
    ++*std::array{&losses, &unfinished, &wins}[earned];
    for (size_t player = 0; player < 2; ++player) {
      const Colour colour = PlayedPair::colour_of(player, game);
      seconds[player] += played.seconds[colour];
      for (size_t turn = played.opening_turns(); turn < played.game.turns().size(); ++turn) {
        turns[player] += played.game.positions()[turn].mover == colour ? 1 : 0;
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

Json Tally::result() const {
  return {{"games", games()},           {"wins", wins},
          {"losses", losses},           {"unfinished", unfinished},
          {"pairs", pairs.bins},        {"score", score_estimate(pairs)},
          {"elo", elo_estimate(pairs)}, {"counted_games", counted_games()}};
}

std::string Tally::score_text() const {
  const Estimate score = score_estimate(pairs);
  return fmt::format("{:.1f}% ({:.1f}% to {:.1f}%) in {}{}", 100 * score.value, 100 * score.low,
                     100 * score.high, games_text(games(), counted_games()),
                     unfinished > 0 ? fmt::format(", {} unfinished", unfinished) : "");
}

std::string Tally::elo_text() const {
  const Estimate elo = elo_estimate(pairs);
  return fmt::format("{:+.0f} Elo ({:+.0f} to {:+.0f})", elo.value, elo.low, elo.high);
}

std::string games_text(int64_t games, int64_t counted_games) {
  return fmt::format(
      "{} games{}", games,
      counted_games < games ? fmt::format(", {} without the repeats", counted_games) : "");
}

void to_json(Json& json, const Tally& tally) {
  json = {{"pairs", tally.pairs.bins}, {"wins", tally.wins},
          {"losses", tally.losses},    {"unfinished", tally.unfinished},
          {"seconds", tally.seconds},  {"turns", tally.turns},
          {"seen", tally.seen}};
}

void from_json(const Json& json, Tally& tally) {
  json.at("pairs").get_to(tally.pairs.bins);
  json.at("wins").get_to(tally.wins);
  json.at("losses").get_to(tally.losses);
  json.at("unfinished").get_to(tally.unfinished);
  json.at("seconds").get_to(tally.seconds);
  json.at("turns").get_to(tally.turns);
  if (json.contains("seen")) json["seen"].get_to(tally.seen);  // 0.1.0 stored none.
}

void run_pairs(const PairSettings& settings, const PairSeries& series) {
  const auto plan = [&](uint64_t game) {
    const Seating seating = series.seat(game / 2);
    Random opening(derive_seed(derive_seed(settings.seed, 0), seating.opening));
    return GamePlan{.rules = settings.rules.draw(opening),
                    .sides = {{seating.players[game % 2], seating.players[1 - game % 2]}},
                    .seed = derive_seed(derive_seed(settings.seed, 1), game),
                    .opening_seed = opening.next(),
                    .opening_turns = settings.opening_turns,
                    .max_turns = settings.max_turns};
  };
  PlayedPair pair;
  const auto finish = [&](PlayedGame&& played) {
    const bool is_second = played.index % 2 == 1;
    pair.index = played.index / 2;
    pair.games[is_second ? 1 : 0] = std::move(played);
    return !is_second || series.finish(pair);
  };
  run_games({2 * series.first, 2 * series.count, series.games_in_flight, true, plan, finish,
             series.should_stop});
}

int games_in_flight_for(std::span<const Contender> contenders) {
  int most = 1;
  for (const Contender& contender : contenders) {
    if (contender.needs_whole_thread) return 1;
    most = std::max(most, contender.games_in_flight());
  }
  return most;
}

}  // namespace gipfel
