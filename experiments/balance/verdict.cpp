#include "experiments/balance/verdict.h"

#include <algorithm>
#include <cmath>

#include "stats/fairness.h"

namespace gipfel {
namespace {

// Below this share, more games would mostly be more repeats.
constexpr double kLeastDistinctToGain = 0.5;

template <typename Group>
Disagreement disagreement_in(const std::vector<Group>& groups, double margin) {
  std::vector<Estimate> rates;
  rates.reserve(groups.size());
  for (const Group& group : groups) rates.push_back({0, group.rate.low, group.rate.high});
  return disagreement_among(rates, margin);
}

Fairness fairness_of(Proportion wins, double margin) {
  const Fairness fairness = judge_fairness(wilson_interval(wins), margin);
  // The interval in Elo is the more cautious about a short clean sweep.
  const Estimate elo = elo_interval(wins);
  const bool is_doubtful = fairness == Fairness::kUnfair && elo.low <= 0 && elo.high >= 0;
  return is_doubtful ? Fairness::kTooFewGames : fairness;
}

// More games shrink only the part of the interval that is luck.
std::optional<int64_t> games_to_settle(const BalanceTally& tally, double margin) {
  const double trials = tally.pooled_wins(tally.all).trials;
  const double lacking = static_cast<double>(trials_to_judge(margin)) - trials;
  if (trials == 0 || lacking <= 0 || tally.distinct_share() < kLeastDistinctToGain ||
      !tally.needs_more_of().empty())
    return std::nullopt;
  const double games_per_trial = static_cast<double>(tally.all.games()) / trials;
  return static_cast<int64_t>(std::ceil(lacking * games_per_trial));
}

template <typename Group>
std::string range_text(const std::vector<Group>& groups) {
  const auto rate = [](const Group& group) {
    return 100 * group.rate.white_win_rate.value_or(0.5);
  };
  const auto [least, most] = std::ranges::minmax(groups, {}, rate);
  return fmt::format("from {:.0f}% to {:.0f}%", rate(least), rate(most));
}

std::string spread_text(const PanelResult& panel) {
  return fmt::format("The rate runs {} by model{}.", range_text(panel.models),
                     panel.strengths.size() > 1
                         ? fmt::format(", and {} by strength", range_text(panel.strengths))
                         : "");
}

std::string undecided_text(const RowResult& row) {
  const Verdict& verdict = row.fairness;
  if (verdict.more_games) {
    return fmt::format("About {} more games {} settle that, at a margin of {}.",
                       *verdict.more_games, row.panel ? "may" : "should",
                       points_text(verdict.margin));
  }
  if (row.needs_more_of) return fmt::format("Only more {} would settle that.", *row.needs_more_of);
  if (!row.rate.white_win_rate) return "No game finished; raise max_turns.";
  if (row.distinct_share < kLeastDistinctToGain) return "Too few of the games differ.";
  if (row.panel && row.rate.high - row.rate.low > verdict.margin)
    return "Only more models would settle that.";
  return fmt::format("The rate is too near the margin of {} to call.", points_text(verdict.margin));
}

}  // namespace

// Players who differ only on the size of a clear advantage still agree that the rules are unfair.
Verdict verdict_of(const RowResult& row, const BalanceTally& tally, double margin) {
  const auto named = [&](std::string_view name) { return Verdict{std::string(name), margin, {}}; };
  if (row.competence && !row.competence->shortfall.empty())
    return named(verdicts::kNoCompetentPlayer);
  const Disagreement disagreement = row.panel
                                        ? std::max(disagreement_in(row.panel->models, margin),
                                                   disagreement_in(row.panel->strengths, margin))
                                        : Disagreement::kNone;
  const Fairness fairness = fairness_of(tally.white_wins(), margin);
  if (disagreement == Disagreement::kOnSide ||
      (disagreement == Disagreement::kOnSize && fairness != Fairness::kUnfair))
    return named(verdicts::kDependsOnPlayer);
  if (fairness != Fairness::kTooFewGames)
    return named(fairness == Fairness::kFair ? verdicts::kFair : verdicts::kUnfair);
  return {std::string(verdicts::kTooFewGames), margin, games_to_settle(tally, margin)};
}

std::string points_text(double share) {
  const std::string number = fmt::format("{:.3g}", 100 * share);
  return number + (number == "1" ? " point" : " points");
}

std::string verdict_label(const Verdict& verdict) {
  if (verdict.verdict == verdicts::kFair) return "fair to within " + points_text(verdict.margin);
  if (verdict.more_games) return fmt::format("too few games: about {} more", *verdict.more_games);
  return verdict.verdict;
}

std::string verdict_clause(const RowResult& row) {
  const std::string& verdict = row.fairness.verdict;
  if (verdict == verdicts::kFair) return "is " + verdict_label(row.fairness);
  if (verdict == verdicts::kTooFewGames) return "is undecided";
  if (verdict == verdicts::kNoCompetentPlayer) return "has " + verdict;
  if (verdict == verdicts::kDependsOnPlayer) return verdict;
  const char* const first = row.swap_share ? "the opener" : "White";
  const char* const second = row.swap_share ? "the second player" : "Black";
  return fmt::format("is unfair in {}'s favour", row.rate.white_win_rate > 0.5 ? first : second);
}

std::string verdict_follow_up(const RowResult& row) {
  if (row.competence && row.fairness.verdict == verdicts::kNoCompetentPlayer) {
    const std::string& remedy = row.competence->remedy;
    return fmt::format(
        "Do not trust the rate under '{}', since {}{}.", row.variant, row.competence->shortfall,
        remedy.empty() ? "" : "; to train longer, add a new --out and --set " + shell_word(remedy));
  }
  if (row.fairness.verdict == verdicts::kTooFewGames) return undecided_text(row);
  return row.panel ? spread_text(*row.panel) : "Other players may find otherwise.";
}

}  // namespace gipfel
