#include "experiments/sweep/standings.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "stats/proportion.h"
#include "stats/spread.h"

namespace gipfel {
namespace {

// Ratings from different ladders are not comparable, so those that went further come first.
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
    if (standing.stage == stage) spreads.push_back(spread_of(standing.elos));
  }
  return spreads;
}

std::string verdict(const std::vector<VariantResult>& rows, const PooledSpread& pooled) {
  const auto best = fmt::format("The best variant is [{}]", rows[0].variant);
  const auto& gap = rows[1].behind_best;
  if (!gap) return best + "; all the others were dropped early.";
  const auto lead =
      fmt::format("{}, ahead of [{}] by {:.0f} Elo", best, rows[1].variant, gap->value);
  if (!gap->low || !gap->high) return lead + "; with one seed each, that may be luck.";
  return fmt::format("{} ({:+.0f} to {:+.0f}){}; seeds of one variant spread by {:.0f} Elo.", lead,
                     *gap->low, *gap->high, *gap->low > 0 ? "" : ", which may be luck",
                     pooled.deviation);
}

}  // namespace

void drop_hopeless(std::vector<Standing>& standings, double margin) {
  const std::vector<double> leader = standings[ranking(standings).front()].elos;
  const Spread best = spread_of(leader);
  const auto spreads = spreads_at(standings, standings[ranking(standings).front()].stage);
  const PooledSpread pooled = pool(spreads);
  // Any of the others could lead the truly best one by luck.
  const int rivals = static_cast<int>(spreads.size()) - 1;
  const double bar = std::ranges::min(leader) - margin * z_for_comparisons(rivals) / kZ95;
  for (Standing& standing : standings) {
    const Spread own = spread_of(standing.elos);
    const double luck = pooled.degrees_of_freedom == 0
                            ? 0
                            : pooled.difference_margin(best.count, own.count, rivals);
    standing.dropped |= std::ranges::max(standing.elos) < bar && best.mean - own.mean > luck;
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
  const auto comparisons = static_cast<int>(spreads.size() * (spreads.size() - 1) / 2);
  const auto order = ranking(standings);
  const Spread best = spread_of(standings[order.front()].elos);
  std::vector<VariantResult> rows;
  for (const size_t i : order) {
    const Spread spread = spread_of(standings[i].elos);
    VariantResult row{variants[i].name(),   i + 1,       standings[i].stage,
                      standings[i].dropped, spread.mean, spread.deviation,
                      standings[i].elos,    {}};
    if (standings[i].stage == stage) {
      const double gap = best.mean - spread.mean;
      row.behind_best = Gap{gap, {}, {}};
      if (pooled.degrees_of_freedom > 0 && i != order.front()) {
        const double margin = pooled.difference_margin(best.count, spread.count, comparisons);
        row.behind_best = Gap{gap, gap - margin, gap + margin};
      }
    }
    found.advice += fmt::format(
        "{:+6.0f} Elo, seeds ±{:<4.0f} {}{}\n", spread.mean, spread.deviation, variants[i].name(),
        standings[i].dropped ? fmt::format(" (dropped after stage {})", standings[i].stage) : "");
    rows.push_back(row);
  }
  found.advice.pop_back();
  found.answer = (stage < stages ? fmt::format("After stage {} of {}: ", stage, stages) : "") +
                 verdict(rows, pooled);
  found.result = {stage, pooled.deviation, rows};
  found.paths = {{"variants", "variants.csv"},
                 {"trials", "trials"},
                 {"ladder", fmt::format("ladder-{}", stage)}};
  return found;
}

}  // namespace gipfel
