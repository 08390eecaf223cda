#include "experiments/balance/balance_findings.h"

#include <algorithm>

#include "experiments/balance/fairness_text.h"

namespace gipfel {
namespace {

constexpr size_t kVariantsNamed = 3;

// Unfinished games add to the distance, since they might all have gone one way.
double distance_from_even(const RowResult& row) {
  return row.rate.white_win_rate
             ? std::abs(*row.rate.white_win_rate - 0.5) + row.endings.unfinished / 2
             : 1;
}

// The verdict uses the last player's rows, since lists of strengths usually rise.
std::string verdict(const BalanceSettings& settings, const BalanceFindings& found) {
  const auto& rows = found.result.rows;
  if (rows.empty()) return "No game has been played yet.";
  std::vector<RowResult> last;
  std::ranges::copy_if(rows, std::back_inserter(last),
                       [&](const RowResult& row) { return row.player == rows.back().player; });
  std::vector<std::string> clauses;
  for (const RowResult& row : std::span(last).first(last.size() > kVariantsNamed ? 1 : last.size()))
    clauses.push_back(fmt::format("Under {}, {}.", row.variant, judgement(row)));
  std::string answer = join(clauses, " ");
  if (last.size() > 1) {
    const RowResult& best = *std::ranges::min_element(last, {}, distance_from_even);
    answer += fmt::format(" {} {}{}.",
                          settings.black.empty() ? "The closest to even is"
                                                 : "The players are most nearly level under",
                          best.variant,
                          last.size() > kVariantsNamed ? "; there, " + judgement(best) : "");
  }
  answer += conditions_text(settings, found.description(rows.back().player), last);
  const auto warned =
      std::ranges::count_if(rows, [](const RowResult& row) { return !row.warnings.empty(); });
  if (warned > 0)
    answer += fmt::format(" {} of the {} results {} a warning.", warned, rows.size(),
                          warned == 1 ? "has" : "have");
  return answer;
}

std::string variety_note(const BalanceSettings& settings, const std::vector<RowResult>& rows) {
  std::string note;
  if (!settings.openings.empty())
    note =
        fmt::format("Every game starts with an opening from {}. ", settings.openings.description());
  if (settings.opening_turns > 0) {
    note += fmt::format(
        "Each game starts with {} random turn{}, which the players do not choose. That blurs an "
        "advantage that lies in the first turns. ",
        settings.opening_turns, settings.opening_turns == 1 ? "" : "s");
  }
  int sampled = 0;
  int moved = 0;
  for (const RowResult& row : rows) {
    if (!row.variety_effect) continue;
    ++sampled;
    const Estimate gap = row.variety_effect->few_less_many;
    moved += gap.low > 0 || gap.high < 0 ? 1 : 0;
  }
  if (sampled > 0) {
    note += fmt::format(
        "For variety, the first {} turns are sampled {}. ",
        std::max(settings.sampled_turns, settings.varied_turns),
        settings.sampled_turns > 0
            ? "by their share of the search, which adds small mistakes on both sides and tends to "
              "pull a rate towards even"
            : "among the turns of nearly equal value");
  }
  if (moved > 0) {
    note += fmt::format(
        "In {} of {} results, the rate differs between games with few sampled moves and games with "
        "many. Chance alone does that in one result of twenty.",
        moved, sampled);
  }
  return std::string(trim(note));
}

}  // namespace

std::string WinRate::text() const {
  if (!white_win_rate) return "–";
  const double width = 100 * high - 100 * low;
  return fmt::format("{0:.{3}f}% ({1:.{3}f}% to {2:.{3}f}%)", 100 * *white_win_rate, 100 * low,
                     100 * high, width > 10 ? 0 : (width > 0.3 ? 1 : 2));
}

std::string RowResult::rate_text() const {
  return (swap_share ? "the opener wins " : "White wins ") + rate.text();
}

bool BalanceFindings::has_potentials() const {
  return std::ranges::any_of(result.rows,
                             [](const RowResult& row) { return row.potentials.has_value(); });
}

BalanceFindings balance_findings(const BalanceSettings& settings,
                                 std::span<const BalanceRow> rows) {
  const size_t strengths = settings.players.size();
  BalanceFindings found;
  found.result.comparisons = static_cast<int>(rows.size() - strengths);
  for (size_t i = 0; i < rows.size(); ++i) {
    const BalanceTally& tally = rows[i].tally;
    if (tally.all.games() == 0) continue;
    found.descriptions[rows[i].player] = rows[i].description;
    for (const SkillStep& step : rows[i].skill)
      found.describe({anonymous(step.players[0]), anonymous(step.players[1])});
    RowResult& row = found.result.rows.emplace_back(row_result(settings, rows[i]));
    if (const BalanceTally& first = rows[i % strengths].tally;
        i >= strengths && first.all.finished() > 0 && tally.all.finished() > 0) {
      row.difference_from_first =
          difference_interval(tally.white_wins(tally.all), first.white_wins(first.all),
                              z_for_comparisons(found.result.comparisons));
    }
    found.advice += fmt::format("{:>26} in {} games: {}; {}\n", row.rate.text(), row.rate.games,
                                printable(row.variant + ", " + rows[i].description),
                                verdict_label(verdict_of(tally, settings.margin)));
    for (const std::string& warning : row.warnings)
      found.advice += fmt::format("{:>26} {}.\n", "Warning:", warning);
  }
  found.answer = verdict(settings, found);
  found.result.variety = variety_note(settings, found.result.rows);
  found.advice += found.result.variety;
  if (found.advice.ends_with('\n')) found.advice.pop_back();
  return found;
}

}  // namespace gipfel
