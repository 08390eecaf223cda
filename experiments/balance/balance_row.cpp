#include "experiments/balance/balance_row.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"
#include "experiments/balance/verdict.h"

namespace gipfel {
namespace {

constexpr double kMostUnfinished = 0.05;
constexpr double kLeastDistinct = 0.9;
constexpr int64_t kGamesToJudgeATurn = 30;
constexpr size_t kEvenTurnsNamed = 3;
constexpr size_t kFewOpenings = 100;

Ratio ratio(int64_t part, int64_t whole) {
  return whole == 0 ? Ratio() : static_cast<double>(part) / static_cast<double>(whole);
}

double per_game(const BalanceTally& tally, int64_t sum) {
  return ratio(sum, tally.all.games()).value_or(0);
}

GameLengths lengths(const BalanceTally& tally) {
  int64_t turns = 0;
  for (size_t length = 0; length < tally.by_length.size(); ++length)
    turns += static_cast<int64_t>(length) * tally.by_length[length];
  const auto quantile = [&](int tenths) {
    size_t length = 0;
    for (int64_t seen = 0; 10 * (seen += tally.by_length[length]) < tenths * tally.all.games();)
      ++length;
    return length;
  };
  return {per_game(tally, turns), quantile(1), quantile(5), quantile(9)};
}

int first_turn_comparisons(const BalanceTally& tally) {
  return static_cast<int>(std::ranges::count_if(
      tally.by_first_turn, [](const Outcomes& part) { return part.finished() > 0; }));
}

// The best turns for the opener come first, and turns with no rate come last.
std::vector<FirstTurnResult> first_turn_rows(const Rules& rules, const BalanceTally& tally) {
  const double z = z_for_comparisons(std::max(1, first_turn_comparisons(tally)));
  const FirstTurns first(rules);
  std::vector<FirstTurnResult> rows;
  for (size_t i = 0; i < first.classes().size(); ++i) {
    const Outcomes part = i < tally.by_first_turn.size() ? tally.by_first_turn[i] : Outcomes();
    std::vector<std::string> texts;
    for (const StackTurn& turn : first.classes()[i])
      texts.push_back(turn_text(Potentials::start(rules), turn));
    rows.push_back({texts.front(), texts, per_game(tally, part.games()), rate_of(tally, part, z)});
  }
  std::ranges::stable_sort(rows, std::greater(), &FirstTurnResult::share);
  const double sign = rules.pie || rules.first == Colour::kWhite ? -1 : 1;
  std::ranges::stable_sort(rows, {}, [&](const FirstTurnResult& turn) {
    return turn.rate.white_win_rate ? sign * *turn.rate.white_win_rate : 2;
  });
  return rows;
}

// Ranks turns by the end of the interval that is further from even, so that a few lucky games do
// not win.
std::vector<std::string> closest_to_even(std::vector<FirstTurnResult> turns) {
  std::ranges::stable_sort(turns, {}, [](const FirstTurnResult& turn) {
    return std::max(0.5 - turn.rate.low, turn.rate.high - 0.5);
  });
  std::vector<std::string> names;
  for (const FirstTurnResult& turn : turns) {
    if (turn.rate.games >= kGamesToJudgeATurn && names.size() < kEvenTurnsNamed)
      names.push_back(turn.turn);
  }
  return names;
}

std::vector<GipfsResult> gipf_rows(const BalanceTally& tally) {
  std::vector<GipfsResult> rows;
  for (const Colour side : kColours) {
    const auto& parts = tally.by_gipfs_entered[static_cast<size_t>(side)];
    for (size_t entered = 0; entered < parts.size(); ++entered) {
      if (parts[entered].games() > 0)
        rows.push_back({to_lower(colour_name(side)), entered, rate_of(tally, parts[entered])});
    }
  }
  return rows;
}

IfAny<std::vector<PotentialResult>> potential_rows(const Rules& rules, const BalanceTally& tally) {
  if (!tally.potentials) return {};
  std::vector<PotentialResult> rows;
  for (const Potential kind : kPotentials) {
    const int held = 2 * rules.potentials[kind];
    if (held == 0) continue;
    const PotentialFates& fates = (*tally.potentials)[static_cast<size_t>(kind)];
    const double entered = per_game(tally, fates.entered);
    const double used = per_game(tally, fates.used);
    const Ratio declined = kind == Potential::kTamsk ? per_game(tally, fates.declined) : Ratio();
    rows.push_back({std::string(kPotentialKeys[kind]), entered / held, used / held,
                    declined ? *declined / held : Ratio(), entered, used, declined});
  }
  return rows;
}

// Splits the games into two parts of nearly equal size, by how many sampled moves differed from the
// player's own choice.
std::optional<VarietyEffect> variety_effect(const BalanceTally& tally) {
  std::array<Outcomes, 2> parts;
  size_t split = 0;
  for (size_t count = 0; count < tally.by_sampled_moves.size(); ++count) {
    const Outcomes& each = tally.by_sampled_moves[count];
    const bool is_few =
        parts[0].games() == 0 || 2 * parts[0].games() + each.games() <= tally.all.games();
    Outcomes& part = parts[is_few && parts[1].games() == 0 ? 0 : 1];
    part += each;
    if (parts[1].games() == 0) split = count;
  }
  if (parts[0].finished() == 0 || parts[1].finished() == 0) return {};
  return VarietyEffect{split, rate_of(tally, parts[0]), rate_of(tally, parts[1]),
                       difference_interval(tally.white_wins(parts[0], kZ95),
                                           tally.white_wins(parts[1], kZ95), kZ95)};
}

IfAny<OpeningSpread> opening_spread(const BalanceTally& tally) {
  if (!tally.lines) return {};
  std::vector<int64_t> counts;
  OpeningSpread spread{BalanceTally::kLineTurns};
  for (const auto& [line, count] : *tally.lines) spread.games += counts.emplace_back(count);
  std::ranges::sort(counts, std::greater());
  for (int64_t covered = 0; 2 * covered < spread.games;)
    covered += counts[spread.lines_in_half_of_games++];
  spread.commonest_share = ratio(counts.front(), spread.games).value_or(0);
  return spread;
}

IfAny<PanelResult> panel_result(const BalanceRow& row) {
  const BalanceTally& tally = row.tally;
  if (row.panel() == nullptr || !tally.by_strength) return {};
  const std::vector<Outcomes>& by_strength = *tally.by_strength;
  const auto z_for = [](const auto& parts) {
    return z_for_comparisons(static_cast<int>(parts.size()));
  };
  const auto names = distinct_labels(row.panel()->members);
  PanelResult panel;
  for (size_t i = 0; const Outcomes& part : tally.all.by_model)
    panel.models.push_back({names.at(i++), rate_of(tally, part, z_for(tally.all.by_model)), {}});
  for (size_t strength = 0; const Outcomes& part : by_strength) {
    const double factor = row.search_factors.at(strength++);
    panel.strengths.push_back({factor, rate_of(tally, part, z_for(by_strength))});
    for (size_t i = 0; const Outcomes& cell : part.by_model)
      panel.models.at(i++).strengths.push_back({factor, rate_of(tally, cell)});
  }
  return panel;
}

std::vector<SkillResult> skill_rows(const BalanceRow& row) {
  std::vector<SkillResult> rows;
  for (const auto& [players, tally] : row.skill) {
    if (tally.games() > 0)
      rows.push_back({anonymous(players[0]).label(), anonymous(players[1]).label(), tally.games(),
                      score_estimate(tally.pairs)});
  }
  return rows;
}

std::vector<std::string> warnings(const StudySettings& settings, const BalanceRow& row) {
  const Outcomes& all = row.tally.all;
  const auto share = [&](int64_t part) {
    return 100 * static_cast<double>(part) / static_cast<double>(all.games());
  };
  std::vector<std::string> found;
  if (share(all.unfinished) > 100 * kMostUnfinished) {
    found.push_back(fmt::format(
        "{:.0f}% of the games were unfinished, too many to trust the rate: over all games it could "
        "be anything from {:.0f}% to {:.0f}%. Raise max_turns",
        share(all.unfinished), share(all.white_wins), share(all.white_wins + all.unfinished)));
  }
  if (row.tally.distinct_share() < kLeastDistinct) {
    found.push_back(
        fmt::format("games repeat: {:.0f} of {} differ, and the intervals count only those. Raise "
                    "{} or opening_turns",
                    row.tally.variety.distinct(), all.games(),
                    settings.sampled_turns > 0 ? "sampled_turns" : "varied_turns"));
  }
  // Sampling varies the games from one opening, so only a few openings are worth a warning.
  const size_t openings = settings.openings.count(settings.variants[row.variant].rules);
  if (openings > 0 && openings < kFewOpenings && std::cmp_less(openings, all.games())) {
    found.push_back(fmt::format(
        "{} games start from only {} of all possible openings, and others may give other rates",
        all.games(), openings));
  }
  const auto is_untested = [](const Preparation* side) {
    return side != nullptr && side->is_untested();
  };
  if (std::ranges::any_of(row.preparations.items, is_untested))
    found.emplace_back("the model has not learned these rules, and may misjudge them. Use adapt");
  return found;
}

}  // namespace

const Team* BalanceRow::panel() const {
  for (const Preparation* side : preparations.items) {
    if (side != nullptr && side->team().is_panel()) return &side->team();
  }
  return nullptr;
}

std::vector<std::string> BalanceRow::models_of(Colour side) const {
  return preparations[side] != nullptr ? preparations[side]->models() : std::vector<std::string>();
}

IfAny<Competence> BalanceRow::competence() const {
  IfAny<Competence> found;
  for (const Preparation* side : preparations.items) {
    const auto result = side != nullptr ? side->result() : IfAny<Competence>();
    if (result && (!found || !result->shortfall.empty())) found = result;
  }
  return found;
}

WinRate rate_of(const Outcomes& games, Proportion wins, double z) {
  const Estimate rate = wilson_interval(wins, z);
  return {games.games(), ratio(games.white_wins, games.finished()), rate.low, rate.high};
}

WinRate rate_of(const BalanceTally& tally, const Outcomes& part, double z) {
  return rate_of(part, tally.white_wins(part, z), z);
}

PlayerSettings anonymous(PlayerSettings player) {
  player.name.clear();
  player.model = "model";
  player.uses_panel = false;
  return player;
}

RowResult row_result(const StudySettings& settings, const BalanceRow& row) {
  const BalanceTally& tally = row.tally;
  const Outcomes& all = tally.all;
  const NamedRules& variant = settings.variants[row.variant];
  const auto first_turns = first_turn_rows(variant.rules, tally);
  const auto ended = [&](Ending how) {
    return per_game(tally, tally.by_ending[static_cast<size_t>(how)]);
  };
  const Proportion wins = tally.white_wins();
  const std::string lacking = tally.needs_more_of();
  RowResult result{
      .variant = variant.name,
      .rules = rules_text(variant.rules),
      .player = row.player,
      .rate = rate_of(all, wins),
      .white_wins = all.white_wins,
      .black_wins = all.black_wins,
      .unfinished = all.unfinished,
      .white_elo = elo_interval(wins),
      .turns = lengths(tally),
      .endings = {ended(Ending::kNoPieces), ended(Ending::kLastGipf), ended(Ending::kCaptures),
                  ended(Ending::kFullBoard), per_game(tally, all.unfinished)},
      .captures = {per_game(tally, tally.captures[0]), per_game(tally, tally.captures[1])},
      .branching = ratio(tally.branching_sum, tally.branching_samples),
      .comebacks = {ratio(tally.comebacks, all.finished()),
                    ratio(tally.deficit_sum, all.finished()),
                    ratio(tally.upsets, tally.judged_games)},
      .distinct_share = tally.distinct_share(),
      .variety_effect = variety_effect(tally),
      .skill_trace = skill_rows(row),
      .first_turns = first_turns,
      .first_turns_closest_to_even = closest_to_even(first_turns),
      .gipfs_entered = gipf_rows(tally),
      .potentials = potential_rows(variant.rules, tally),
      .warnings = warnings(settings, row),
      .difference_from_first = {},
      .swap_share = tally.swaps ? per_game(tally, *tally.swaps) : IfAny<double>(),
      .fairness = {},
      .first_turn_comparisons = first_turn_comparisons(tally),
      .openings = opening_spread(tally),
      .panel = panel_result(row),
      .competence = row.competence(),
      .needs_more_of = lacking.empty() ? IfAny<std::string>() : lacking};
  result.fairness = verdict_of(result, tally, settings.margin);
  return result;
}

}  // namespace gipfel
