#include "stats/allocation.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

namespace gipfel {
namespace {

// Intervals are wider than at 95%, since each candidate is looked at many times.
constexpr double kStandardErrors = 2.6;
// A rival that could be fairer by less than this share of the margin is not worth its games.
constexpr double kIndifference = 2.0 / 3;
constexpr int64_t kLeastBatch = 32;

// Returns the rate's distance from a half. `low` may be below 0, which ranks the least known first.
Estimate distance_from_even(const Candidate& candidate) {
  const auto [share, trials] = candidate.wins;
  if (trials == 0) return candidate.games == 0 ? Estimate{0, -1, 1} : Estimate{1, 0, 2};
  const double distance = std::abs(share - 0.5);
  const double reach = kStandardErrors / 2 / std::sqrt(trials);
  return {distance, distance - reach, distance + reach};
}

// Returns the first candidate with the least `rank`, of those that `qualify`.
std::optional<size_t> first_by(std::span<const Candidate> candidates, const auto& qualify,
                               const auto& rank) {
  std::optional<size_t> best;
  for (size_t i = 0; i < candidates.size(); ++i) {
    if (qualify(candidates[i]) && (!best || rank(candidates[i]) < rank(candidates[*best])))
      best = i;
  }
  return best;
}

Allocation batch_for(std::span<const Candidate> candidates, size_t number, int64_t most_games) {
  const int64_t games = candidates[number].games;
  return {number, std::min(most_games - games, std::max(kLeastBatch, games / 4))};
}

// A rate beyond half the margin is given up, since fresh games would seldom confirm it as fair.
std::optional<Allocation> smallest_fair(std::span<const Candidate> candidates, double margin,
                                        int64_t most_games) {
  const auto is_fair = [&](const Candidate& candidate) {
    const Estimate distance = distance_from_even(candidate);
    return distance.high <= margin ||
           (candidate.games >= most_games && distance.value <= margin / 2);
  };
  const auto may_be_fair = [&](const Candidate& candidate) {
    return is_fair(candidate) ||
           (candidate.games < most_games && distance_from_even(candidate).low <= margin / 2);
  };
  const auto next = first_by(candidates, may_be_fair, [&](const Candidate& candidate) {
    return std::tuple(candidate.size, !is_fair(candidate), distance_from_even(candidate).value);
  });
  if (!next) return std::nullopt;
  return is_fair(candidates[*next]) ? Allocation{*next, 0}
                                    : batch_for(candidates, *next, most_games);
}

Allocation fairest(std::span<const Candidate> candidates, double margin, int64_t most_games) {
  const auto at_worst = [](const Candidate& each) { return distance_from_even(each).high; };
  const auto at_best = [](const Candidate& each) { return distance_from_even(each).low; };
  const Candidate& leader = *std::ranges::min_element(candidates, {}, at_worst);
  const auto leading = static_cast<size_t>(&leader - candidates.data());
  const auto is_rival = [&](const Candidate& each) {
    return &each != &leader &&
           (each.games == 0 ||
            std::max(at_best(each), 0.0) + kIndifference * margin < at_worst(leader));
  };
  if (std::ranges::none_of(candidates, is_rival)) return {leading, 0};

  const auto rival = first_by(
      candidates, [&](const Candidate& each) { return is_rival(each) && each.games < most_games; },
      at_best);
  // The leader's games count against every rival, so it gets twice as many.
  if (leader.games < most_games && (!rival || leader.games <= 2 * candidates[*rival].games))
    return batch_for(candidates, leading, most_games);
  return rival ? batch_for(candidates, *rival, most_games) : Allocation{leading, 0};
}

}  // namespace

Allocation allocate_games(std::span<const Candidate> candidates, Goal goal, double margin,
                          int64_t most_games) {
  if (goal == Goal::kSmallestChange) {
    if (const auto found = smallest_fair(candidates, margin, most_games)) return *found;
  }
  return fairest(candidates, margin, most_games);
}

}  // namespace gipfel
