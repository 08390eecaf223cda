#include "experiments/solve/solve_findings.h"

#include "core/text/rules_text.h"
#include "experiments/balance/fairness_text.h"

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
                                rate_of(row.tally, row.tally.all)});
  }
  if (search.winner.tally.all.games() == 0) return found;
  found.winner = row_result(settings, search.winner);
  if (!settings.black.empty())
    found.handicap = handicap_of(settings.variants[search.winner.variant].rules, settings.rules);
  if (const BalanceTally& tally = search.unchanged.tally; tally.all.finished() > 0)
    found.elo_gap = elo_interval(tally.white_wins(tally.all));
  return found;
}

std::string winner_text(const SolveSettings& settings, const Solution& found,
                        const RowResult& winner) {
  if (found.handicap && settings.goal == Goal::kFairest)
    return "The players are most nearly level with " + handicap_text(*found.handicap);
  if (settings.goal == Goal::kFairest) return "The closest to even is " + winner.variant;
  if (winner.fairness.verdict != "fair")
    return "No change is confirmed as fair. The search chose " + winner.variant;
  if (winner.rules == rules_text(settings.rules)) return "No change is needed";
  return "The smallest change shown to be fair is " + winner.variant;
}

std::string answer_of(const SolveSettings& settings, const Solution& found,
                      const std::string& players) {
  if (!found.winner)
    return fmt::format("With {}: no winner yet, after {} games.", players, found.search_games);
  const RowResult& winner = *found.winner;
  return fmt::format(
      "{}. In {} fresh games, {}.{}{}{}", winner_text(settings, found, winner), winner.rate.games,
      judgement(winner),
      found.elo_gap ? fmt::format(" With no change, the gap is {}.", elo_text(*found.elo_gap)) : "",
      conditions_text(settings, players, {&winner, 1}),
      winner.warnings.empty() ? "" : " The result has a warning.");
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

// The answer comes from the last player to have games, since lists of strengths usually rise.
SolveFindings solve_findings(const SolveSettings& settings, std::span<const Solving> searches) {
  SolveFindings all;
  all.answer = "No game has been played yet.";
  std::vector<std::string> lines;
  for (const Solving& search : searches) {
    if (search.search_games() == 0) continue;
    const std::string& players = search.candidates.front().description;
    const Solution& found = all.result.solutions.emplace_back(solution_of(settings, search));
    all.descriptions[found.player] = players;
    all.answer = answer_of(settings, found, players);
    if (!found.winner) continue;
    lines.push_back(printable(fmt::format(
        "{}: {}, {}. The search took {} games; a full grid takes {}.", players,
        found.winner->variant, found.winner->rate_text(), found.search_games, found.grid_games)));
    for (const std::string& warning : found.winner->warnings)
      lines.push_back(fmt::format("Warning: {}.", warning));
  }
  all.advice = join(lines, "\n");
  return all;
}

}  // namespace gipfel
