#include "experiments/sweep/standings.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "stats/proportion.h"
#include "stats/ratings.h"
#include "stats/spread.h"

namespace gipfel {
namespace {

// Variants that trained for longer rank first, and then those with the higher rating.
std::vector<size_t> ranking(const std::vector<Standing>& standings) {
  std::vector<size_t> order(standings.size());
  std::iota(order.begin(), order.end(), size_t{0});
  std::ranges::sort(order, {}, [&](size_t i) {
    return std::tuple(-standings[i].stage, -spread_of(standings[i].elos).mean, i);
  });
  return order;
}

std::vector<Spread> spreads_at(const std::vector<Standing>& standings, int stage) {
  std::vector<Spread> spreads;
  for (const Standing& standing : standings) {
    if (standing.rated_stage() == stage) spreads.push_back(spread_of(standing.elos));
  }
  return spreads;
}

// Fits the ladder's ratings again, with `anchor` at 0.
std::map<std::string, Estimate> ratings_against(const LadderResult& ladder,
                                                const std::string& anchor) {
  const auto number = [&](const std::string& player) -> size_t {
    return std::ranges::find(ladder.ratings, player, &Rating::player) - ladder.ratings.begin();
  };
  std::vector<Pairing> pairings;
  pairings.reserve(ladder.pairings.size());
  for (const auto& [players, match] : ladder.pairings)
    pairings.push_back({number(players[0]), number(players[1]), match.pairs});
  std::map<std::string, Estimate> ratings;
  for (size_t i = 0;
       const Estimate& elo : fit_ratings(ladder.ratings.size(), pairings, number(anchor)))
    ratings[ladder.ratings[i++].player] = elo;
  return ratings;
}

std::string verdict(const std::vector<VariantResult>& rows, const PooledSpread& pooled,
                    const IfAny<Estimate>& gain) {
  if (gain && gain->low <= 0) {
    return fmt::format(
        "No variant is the best: even the highest rated is not measurably stronger than the "
        "weights that it started from, at {}. Raise ladder.games, or start again with a larger "
        "train.budget.",
        elo_text(*gain));
  }
  std::string text = fmt::format("The best variant is [{}]", rows[0].variant);
  const VariantResult& second = rows[1];
  const auto& gap = second.behind_best;
  if (!gap) return text + "; all the others were dropped early.";
  text += fmt::format(", ahead of [{}] by {:.0f} Elo", second.variant, gap->value);
  if (gap->low && gap->high) {
    text += fmt::format(" ({:+.0f} to {:+.0f}){}", *gap->low, *gap->high,
                        *gap->low > 0 ? "" : ", which may be luck");
  }
  text += pooled.degrees_of_freedom > 0
              ? fmt::format("; seeds of one variant spread by {:.0f} Elo.", pooled.deviation)
              : "; with one seed each, that holds for these models, and other seeds may differ.";
  if (second.stage == rows[0].stage || !second.behind_when_dropped) return text;
  return fmt::format("{} That one stopped training after stage {}, when it was {:.0f} Elo behind.",
                     text, second.stage, *second.behind_when_dropped);
}

}  // namespace

size_t leader_of(const std::vector<Standing>& standings) { return ranking(standings).front(); }

void drop_hopeless(std::vector<Standing>& standings, double margin) {
  const std::vector<double> leader = standings[leader_of(standings)].elos;
  const Spread best = spread_of(leader);
  const auto spreads = spreads_at(standings, standings[leader_of(standings)].stage);
  const PooledSpread pooled = pool(spreads);
  // Any of the others could lead the truly best one by luck.
  const int rivals = static_cast<int>(spreads.size()) - 1;
  const double bar = std::ranges::min(leader) - margin * z_for_comparisons(rivals) / kZ95;
  for (Standing& standing : standings) {
    const Spread own = spread_of(standing.elos);
    const double luck = pooled.degrees_of_freedom == 0
                            ? 0
                            : pooled.difference_margin(best.count, own.count, rivals);
    const double gap = best.mean - own.mean;
    if (standing.dropped || std::ranges::max(standing.elos) >= bar || gap <= luck) continue;
    standing.dropped = true;
    standing.behind_when_dropped = gap;
  }
}

void take_ladder(std::vector<Standing>& standings, std::vector<std::vector<std::string>> players,
                 const LadderResult& ladder, int stage) {
  for (auto& seeds : players) {
    std::erase_if(seeds, [&](const std::string& player) {
      return std::ranges::count(ladder.ratings, player, &Rating::player) == 0;
    });
  }
  for (size_t i = 0; i < standings.size(); ++i) {
    if (players[i].empty()) continue;
    Standing& standing = standings[i];
    standing.elos.clear();
    for (const std::string& player : players[i])
      standing.elos.push_back(
          std::ranges::find(ladder.ratings, player, &Rating::player)->elo.value);
    if (standing.dropped) {
      standing.ladder = stage;
    } else {
      standing.stage = stage;
    }
  }
  const auto& leader = players[leader_of(standings)];
  if (leader.size() > 1) return;
  const auto gaps = ratings_against(ladder, leader.front());
  for (size_t i = 0; i < standings.size(); ++i) {
    for (const std::string& player : players[i])
      standings[i].games_margin = (gaps.at(player).high - gaps.at(player).low) / 2;
  }
}

SweepFindings sweep_findings(const std::vector<Variant>& variants,
                             const std::vector<Standing>& standings, int stage, int stages) {
  SweepFindings found;
  found.answer = "No stage has ended yet.";
  if (stage == 0) return found;

  const auto spreads = spreads_at(standings, stage);
  const PooledSpread pooled = pool(spreads);
  // The best is picked after the fact, so the intervals must hold for every two variants.
  const auto comparisons = std::max(1, static_cast<int>(spreads.size() * (spreads.size() - 1) / 2));
  const auto order = ranking(standings);
  const Spread best = spread_of(standings[order.front()].elos);
  std::vector<VariantResult> rows;
  for (const size_t i : order) {
    const Standing& standing = standings[i];
    if (standing.elos.empty()) continue;
    const Spread spread = spread_of(standing.elos);
    VariantResult row{variants[i].name(), i + 1,       standing.stage,
                      standing.dropped,   spread.mean, spread.deviation,
                      standing.elos,      {},          standing.behind_when_dropped};
    if (standing.rated_stage() == stage) {
      const double gap = best.mean - spread.mean;
      const double margin =
          pooled.degrees_of_freedom > 0
              ? pooled.difference_margin(best.count, spread.count, comparisons)
              : standing.games_margin.value_or(0) * z_for_comparisons(comparisons) / kZ95;
      row.behind_best = margin > 0 && i != order.front() ? Gap{gap, gap - margin, gap + margin}
                                                         : Gap{gap, {}, {}};
      found.advice +=
          fmt::format("{:+6.0f} Elo, seeds spread by {:<4.0f} ", spread.mean, spread.deviation);
    } else {
      found.advice += fmt::format("{:33}", "");  // Another ladder's rating is on another scale.
    }
    found.advice += row.variant + (row.dropped ? " (" + row.dropping_text() + ")\n" : "\n");
    rows.push_back(row);
  }
  found.advice.pop_back();
  const IfAny<Estimate>& gain = standings[order.front()].gain_over_start;
  found.answer = (stage < stages ? fmt::format("After stage {} of {}: ", stage, stages) : "") +
                 verdict(rows, pooled, gain);
  found.result = {stage, pooled.deviation, rows, gain};
  found.paths = {{"variants", "variants.csv"}, {"trials", kTrialsFolder}};
  return found;
}

}  // namespace gipfel
