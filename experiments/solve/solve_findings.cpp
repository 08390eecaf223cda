#include "experiments/solve/solve_findings.h"

#include "core/text/rules_text.h"
#include "experiments/balance/headline.h"
#include "experiments/balance/verdict.h"

namespace gipfel {
namespace {

std::optional<int> handicap_of(Rules rules, const Rules& unchanged) {
  const auto extra = [&](Colour side) { return rules.reserve[side] - unchanged.reserve[side]; };
  const int pieces = extra(Colour::kBlack) - extra(Colour::kWhite);
  rules.reserve = unchanged.reserve;
  return rules == unchanged ? std::optional(pieces) : std::nullopt;
}

Solution solution_of(const SolveSettings& settings, const Solving& search) {
  Solution found;
  found.player = search.candidates.front().player;
  found.search_games = search.search_games();
  found.grid_games = settings.most_games() * std::ssize(search.candidates);
  for (const BalanceRow& row : search.candidates) {
    const auto& [name, rules] = settings.variants[row.variant];
    found.candidates.push_back({name, rules_text(rules), change_between(settings.rules, rules),
                                rate_of(row.tally.all, row.tally.pooled_wins(row.tally.all))});
  }
  if (search.winner.tally.all.games() == 0) return found;
  found.winner = row_result(settings, search.winner);
  if (!settings.black.empty())
    found.handicap = handicap_of(settings.variants[search.winner.variant].rules, settings.rules);
  if (const BalanceTally& tally = search.unchanged.tally; tally.all.finished() > 0)
    found.elo_gap = elo_interval(tally.white_wins());
  return found;
}

std::string winner_text(const SolveSettings& settings, const Solution& found,
                        const RowResult& winner) {
  const bool is_fair = winner.fairness.verdict == verdicts::kFair;
  if (winner.fairness.verdict == verdicts::kNoCompetentPlayer)
    return "the search chose " + winner.variant;
  if (found.handicap && settings.goal == Goal::kFairest)
    return "the players are most nearly level with " + handicap_text(*found.handicap);
  if (settings.goal == Goal::kFairest) return "the closest to even is " + winner.variant;
  const bool is_unchanged = winner.rules == rules_text(settings.rules);
  if (!is_fair) {
    return "no change is confirmed as fair, and the best candidate was " +
           (is_unchanged ? "to change nothing" : winner.variant);
  }
  if (is_unchanged) return "no change is needed";
  return "the smallest change shown to be fair is " + winner.variant;
}

std::string solution_text(const SolveSettings& settings, const Solution& found) {
  if (!found.winner)
    return fmt::format("there is no winner yet, after {} games", found.search_games);
  const RowResult& winner = *found.winner;
  return fmt::format(
      "{}: {} in {} fresh games{}, which {}", winner_text(settings, found, winner),
      winner.rate_text(), winner.rate.games,
      winner.panel ? fmt::format(" by {} fresh models", winner.panel->models.size()) : "",
      verdict_clause(winner));
}

std::string answer_of(const SolveSettings& settings, const SolveFindings& all) {
  const auto& solutions = all.result.solutions;
  if (solutions.empty()) return "No game has been played yet.";
  const Solution& first = solutions.front();
  std::string text = conditions_text(settings, all.description(first.player)) + ", " +
                     solution_text(settings, first);
  for (const Solution& found : std::span(solutions).subspan(1))
    text +=
        fmt::format("; with {}, {}", all.description(found.player), solution_text(settings, found));
  if (solutions.size() > 1 || !first.winner) return text + '.';
  const std::string& verdict = first.winner->fairness.verdict;
  if (first.elo_gap && verdict != verdicts::kNoCompetentPlayer)
    return fmt::format("{}. With no change, the gap is {}.", text, elo_text(*first.elo_gap));
  return text + ". " + verdict_follow_up(*first.winner);
}

}  // namespace

int64_t Solving::search_games() const {
  int64_t games = 0;
  for (const BalanceRow& row : candidates) games += row.tally.all.games();
  return games;
}

std::string handicap_text(int pieces) {
  if (pieces == 0) return "no handicap";
  return fmt::format("{} more piece{} for {}", std::abs(pieces), std::abs(pieces) == 1 ? "" : "s",
                     pieces > 0 ? "Black" : "White");
}

SolveFindings solve_findings(const SolveSettings& settings, std::span<const Solving> searches) {
  SolveFindings all;
  std::vector<std::string> lines;
  for (const Solving& search : searches) {
    if (search.search_games() == 0) continue;
    const std::string& players = search.candidates.front().description;
    const Solution& found = all.result.solutions.emplace_back(solution_of(settings, search));
    all.descriptions[found.player] = players;
    if (!found.winner) continue;
    lines.push_back(printable(fmt::format(
        "{}: {}, {}. The search took {} games; a full grid takes {}.", players,
        found.winner->variant, found.winner->rate_text(), found.search_games, found.grid_games)));
    for (const std::string& warning : found.winner->warnings)
      lines.push_back(fmt::format("Warning: {}.", warning));
  }
  all.answer = answer_of(settings, all);
  all.advice = join(lines, "\n");
  return all;
}

}  // namespace gipfel
