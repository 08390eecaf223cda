#include "experiments/balance/fairness_text.h"

#include <algorithm>
#include <cmath>

#include "stats/fairness.h"

namespace gipfel {
namespace {

constexpr auto kUnfair = "unfair";
constexpr auto kFair = "fair";
constexpr auto kTooFewGames = "too few games";

// Below this share, more games would mostly be more repeats.
constexpr double kLeastDistinctToGain = 0.5;

std::string turns_text(int turns, const char* sort) {
  return fmt::format("{} {} turn{}", turns, sort, turns == 1 ? "" : "s");
}

bool has_sampled_moves(std::span<const RowResult> rows) {
  return std::ranges::any_of(rows,
                             [](const RowResult& row) { return row.variety_effect.has_value(); });
}

std::string variety_cost_text(const StudySettings& settings, std::span<const RowResult> rows) {
  // Each stored interval is at 95%, so they are widened to hold together.
  const double widening = z_for_comparisons(static_cast<int>(rows.size())) / kZ95;
  for (const RowResult& row : rows) {
    if (!row.variety_effect) continue;
    const auto [gap, low, high] = row.variety_effect->few_less_many;
    if (std::abs(gap) <= widening * (gap > 0 ? gap - low : high - gap)) continue;
    return fmt::format(
        " Sampling may have moved the rate: under {} it is {} in games with few sampled moves, and "
        "{} in those with many.",
        row.variant, row.variety_effect->few.text(), row.variety_effect->many.text());
  }
  if (settings.sampled_turns == 0 || !has_sampled_moves(rows)) return "";
  return " Sampling by share of the search weakens both sides, and can pull a rate towards even.";
}

}  // namespace

Verdict verdict_of(const BalanceTally& tally, double margin) {
  const Proportion wins = tally.white_wins(tally.all);
  Fairness fairness = judge_fairness(wilson_interval(wins), margin);
  // The interval in Elo is the more cautious about a short clean sweep.
  const Estimate elo = elo_interval(wins);
  if (fairness == Fairness::kUnfair && elo.low <= 0 && elo.high >= 0)
    fairness = Fairness::kTooFewGames;
  if (fairness != Fairness::kTooFewGames)
    return {fairness == Fairness::kFair ? kFair : kUnfair, margin, {}};
  if (wins.trials == 0 || tally.distinct_share() < kLeastDistinctToGain)
    return {kTooFewGames, margin, {}};
  const double games_per_trial = static_cast<double>(tally.all.games()) / wins.trials;
  const double lacking = static_cast<double>(trials_to_judge(margin)) - wins.trials;
  return {kTooFewGames, margin, static_cast<int64_t>(std::ceil(lacking * games_per_trial))};
}

std::string points_text(double share) {
  const std::string number = fmt::format("{:.3g}", 100 * share);
  return number + (number == "1" ? " point" : " points");
}

std::string verdict_label(const Verdict& verdict) {
  if (verdict.verdict == kFair) return "fair to within " + points_text(verdict.margin);
  if (verdict.more_games) return fmt::format("too few games: {} more", *verdict.more_games);
  return verdict.verdict;
}

std::string judgement(const RowResult& row) {
  if (!row.rate.white_win_rate) return "no game finished";
  const Verdict& verdict = row.fairness;
  std::string rate = row.rate_text();
  if (row.swap_share)
    rate += fmt::format(", with a swap in {:.0f}% of games", 100 * *row.swap_share);
  if (verdict.verdict == kFair) return fmt::format("{}: {}", verdict_label(verdict), rate);
  if (verdict.verdict == kUnfair) {
    const double lead = *row.rate.white_win_rate - 0.5;
    const char* const first = row.swap_share ? "the opener" : "White";
    const char* const second = row.swap_share ? "the second player" : "Black";
    return fmt::format("unfair by {:.1f} points, or {:.0f} Elo in {}'s favour: {}",
                       100 * std::abs(lead), std::abs(row.white_elo.value),
                       lead > 0 ? first : second, rate);
  }
  if (!verdict.more_games) return "too few games that differ to tell: " + rate;
  return fmt::format("too few games to tell: {}, and up to {} more are needed for a margin of {}",
                     rate, *verdict.more_games, points_text(verdict.margin));
}

std::string conditions_text(const StudySettings& settings, const std::string& players,
                            std::span<const RowResult> rows) {
  std::vector<std::string> parts;
  if (!settings.openings.empty())
    parts.push_back("openings forced from " + settings.openings.description());
  if (settings.opening_turns > 0)
    parts.push_back(turns_text(settings.opening_turns, "random opening"));
  if (has_sampled_moves(rows) && settings.sampled_turns > 0)
    parts.push_back(turns_text(settings.sampled_turns, "first") +
                    " sampled by share of the search");
  if (has_sampled_moves(rows) && settings.varied_turns > 0)
    parts.push_back("up to " + turns_text(settings.varied_turns, "first") +
                    " sampled among the nearly best");
  return fmt::format(" Played by {}{}{}.{}", players, parts.empty() ? "" : ", with ",
                     join(parts, ", then "), variety_cost_text(settings, rows));
}

}  // namespace gipfel
