#include "experiments/balance/headline.h"

#include <algorithm>
#include <set>

#include "experiments/balance/verdict.h"

namespace gipfel {
namespace {

// A longer study's results are counted instead.
constexpr size_t kMostResultsListed = 4;

using Rows = std::vector<const RowResult*>;

// The groups are in the order of their first rows.
std::vector<Rows> grouped_by(const std::vector<RowResult>& rows, std::string RowResult::* key) {
  std::vector<Rows> groups;
  for (const RowResult& row : rows) {
    const auto found =
        std::ranges::find(groups, row.*key, [&](const Rows& group) { return group.front()->*key; });
    (found != groups.end() ? *found : groups.emplace_back()).push_back(&row);
  }
  return groups;
}

std::string listed(std::vector<std::string> parts, const char* separator) {
  if (parts.size() > 1) parts.back().insert(0, "and ");
  return join(parts, parts.size() == 2 && separator[0] == ',' ? " " : separator);
}

std::string each_result(const BalanceFindings& found, bool names_players) {
  std::vector<std::string> clauses;
  clauses.reserve(found.result.rows.size());
  for (const RowResult& row : found.result.rows) {
    clauses.push_back(fmt::format("{} {}{}: {}", row.variant, verdict_clause(row),
                                  names_players ? " with " + found.description(row.player) : "",
                                  row.rate_text()));
  }
  return join(clauses, "; ");
}

// Returns a text such as `2 unfair and 1 undecided`.
std::string verdict_counts(const Rows& rows) {
  std::vector<std::string> parts;
  for (const auto& [verdict, words] :
       {std::pair{verdicts::kFair, "fair"},
        {verdicts::kUnfair, "unfair"},
        {verdicts::kDependsOnPlayer, "dependent on the player"},
        {verdicts::kTooFewGames, "undecided"},
        {verdicts::kNoCompetentPlayer, "without a competent player"}}) {
    const auto count = std::ranges::count(rows, verdict, [](const RowResult* row) {
      return std::string_view(row->fairness.verdict);
    });
    if (count > 0) parts.push_back(fmt::format("{} {}", count, words));
  }
  return listed(parts, ", ");
}

std::string counted_results(const BalanceFindings& found, const std::vector<Rows>& by_player) {
  if (by_player.size() == 1) return "the variants come out as " + verdict_counts(by_player.front());
  std::vector<std::string> clauses;
  clauses.reserve(by_player.size());
  for (const Rows& rows : by_player)
    clauses.push_back(verdict_counts(rows) + " with " + found.description(rows.front()->player));
  return "the variants come out as " + listed(clauses, "; ");
}

bool players_disagree(const Rows& rows) {
  std::set<std::string> verdicts;
  for (const RowResult* row : rows) {
    if (row->fairness.verdict == verdicts::kFair || row->fairness.verdict == verdicts::kUnfair)
      verdicts.insert(verdict_clause(*row));
  }
  return verdicts.size() > 1;
}

// Unfinished games add to the distance, since they might all have gone one way.
double distance_from_even(const RowResult* row) {
  if (!row->rate.white_win_rate || row->fairness.verdict == verdicts::kNoCompetentPlayer) return 1;
  return std::abs(*row->rate.white_win_rate - 0.5) + row->endings.unfinished / 2;
}

const RowResult* furthest_from_even(const Rows& rows) {
  return std::ranges::max(rows, {}, distance_from_even);
}

std::string closest_text(const StudySettings& settings, const std::vector<Rows>& by_variant,
                         bool gives_rate) {
  const Rows& rows = *std::ranges::min_element(by_variant, {}, [](const Rows& each) {
    return distance_from_even(furthest_from_even(each));
  });
  const RowResult& row = *furthest_from_even(rows);
  if (row.fairness.verdict == verdicts::kNoCompetentPlayer) return verdict_follow_up(row);
  const auto may_be_as_close = [&](const Rows& each) {
    const WinRate& rate = furthest_from_even(each)->rate;
    return &each != &rows && std::max(rate.low - 0.5, 0.5 - rate.high) < distance_from_even(&row);
  };
  return fmt::format(
      "{} {}{}{}{}.",
      settings.black.empty() ? "The closest to even is" : "The players are most nearly level under",
      row.variant, gives_rate ? ", where " + row.rate_text() : "",
      gives_rate && rows.size() > 1 ? " at worst" : "",
      std::ranges::any_of(by_variant, may_be_as_close) ? ", but not clearly" : "");
}

std::string second_sentence(const StudySettings& settings, const std::vector<Rows>& by_variant,
                            bool has_listed) {
  std::vector<std::string> disputed;
  for (const Rows& rows : by_variant) {
    if (players_disagree(rows)) disputed.push_back(rows.front()->variant);
  }
  // Players who meet `black` are meant to differ.
  if (!disputed.empty() && settings.black.empty()) {
    return fmt::format("The verdict depends on the player under {}.",
                       disputed.size() > kMostResultsListed
                           ? fmt::format("{} of them", disputed.size())
                           : listed(disputed, ", "));
  }
  if (by_variant.size() > 1) return closest_text(settings, by_variant, !has_listed);
  return by_variant.front().size() == 1 ? verdict_follow_up(*by_variant.front().front()) : "";
}

}  // namespace

std::string conditions_text(const StudySettings& settings, const std::string& players) {
  std::vector<std::string> parts;
  if (!players.empty()) parts.push_back("With " + players + " playing");
  if (settings.openings.is_shipped()) {
    parts.emplace_back("from the shipped book's openings, which were chosen for being even");
  } else if (!settings.openings.empty()) {
    parts.push_back("from the openings in " + settings.openings.description());
  }
  if (const int turns = settings.opening_turns; turns > 0)
    parts.push_back(fmt::format("after {} random turn{}", turns, turns == 1 ? "" : "s"));
  return join(parts, " ");
}

std::string headline(const StudySettings& settings, const BalanceFindings& found) {
  const auto& rows = found.result.rows;
  if (rows.empty()) return "No game has been played yet.";
  const auto by_player = grouped_by(rows, &RowResult::player);
  const auto by_variant = grouped_by(rows, &RowResult::variant);
  const bool has_one_player = by_player.size() == 1;
  const bool lists = rows.size() <= kMostResultsListed || by_variant.size() == 1;
  std::string text =
      conditions_text(settings, has_one_player ? found.description(rows.front().player) : "");
  text += text.empty() ? fmt::format("with {} players, ", by_player.size()) : ", ";
  text += lists ? each_result(found, !has_one_player) : counted_results(found, by_player);
  text.front() = static_cast<char>(std::toupper(text.front()));
  return std::string(trim(text + ". " + second_sentence(settings, by_variant, lists)));
}

}  // namespace gipfel
