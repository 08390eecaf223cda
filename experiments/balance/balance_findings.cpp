#include "experiments/balance/balance_findings.h"

#include <algorithm>

#include "experiments/balance/headline.h"
#include "experiments/balance/verdict.h"

namespace gipfel {
namespace {

// The terminal says how few lines the games begin with only where that is striking.
constexpr int64_t kFewLines = 10;
constexpr int64_t kGamesToShowLines = 200;

// Returns the terminal's lines for one row.
std::string row_lines(const BalanceSettings& settings, const RowResult& row,
                      const std::string& players) {
  const bool is_adapted = row.panel && row.competence && row.competence->adapted;
  std::string lines = fmt::format("{:>26} in {} games: {}{}; {}\n", row.rate.text(), row.rate.games,
                                  printable(row.variant + ", " + players),
                                  is_adapted ? ", adapted" : "", verdict_label(row.fairness));
  const auto add = [&](const char* heading, const std::string& text) {
    lines += fmt::format("{:>26} {}\n", heading, printable(text));
  };
  const std::string& verdict = row.fairness.verdict;
  const bool is_alone = settings.variants.size() * settings.players.size() == 1;
  if (!is_alone && verdict != verdicts::kFair && verdict != verdicts::kUnfair &&
      !row.fairness.more_games)
    add("", verdict_follow_up(row));
  if (settings.precision > 0 && row.rate.high - row.rate.low > 2 * settings.precision) {
    add("", fmt::format("Only more {} would reach the precision of {}.",
                        row.needs_more_of.value_or("games"), points_text(settings.precision)));
  }
  if (const auto& spread = row.openings;
      spread && spread->games >= kGamesToShowLines && spread->lines_in_half_of_games <= kFewLines) {
    add("", fmt::format("Half of the games begin with {} line{} of {} turns.",
                        spread->lines_in_half_of_games == 1
                            ? "the same"
                            : fmt::format("one of {}", spread->lines_in_half_of_games),
                        spread->lines_in_half_of_games == 1 ? "" : "s", spread->turns));
  }
  for (const std::string& warning : row.warnings) add("Warning:", warning + '.');
  return lines;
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
  // A verdict turns on which side of 50% an end of the interval is.
  const bool is_close = std::abs(low - 0.5) < 0.005 || std::abs(high - 0.5) < 0.005;
  return fmt::format("{0:.{3}f}% ({1:.{3}f}% to {2:.{3}f}%)", 100 * *white_win_rate, 100 * low,
                     100 * high, width > 10 && !is_close ? 0 : (width > 0.3 ? 1 : 2));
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
  const double z = z_for_comparisons(found.result.comparisons);
  for (size_t i = 0; i < rows.size(); ++i) {
    const BalanceTally& tally = rows[i].tally;
    if (tally.all.games() == 0) continue;
    found.descriptions[rows[i].player] = rows[i].description;
    for (const SkillStep& step : rows[i].skill)
      found.describe({anonymous(step.players[0]), anonymous(step.players[1])});
    RowResult& row = found.result.rows.emplace_back(row_result(settings, rows[i]));
    if (const BalanceTally& first = rows[i % strengths].tally;
        i >= strengths && first.all.finished() > 0 && tally.all.finished() > 0) {
      row.difference_from_first = difference_interval(tally.white_wins(z), first.white_wins(z), z);
    }
    found.advice += row_lines(settings, row, rows[i].description);
  }
  found.answer = headline(settings, found);
  found.result.variety = variety_note(settings, found.result.rows);
  found.advice += found.result.variety;
  if (found.advice.ends_with('\n')) found.advice.pop_back();
  return found;
}

}  // namespace gipfel
