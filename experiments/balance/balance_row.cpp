#include "experiments/balance/balance_row.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/position_text.h"
#include "core/text/rules_text.h"
#include "core/text/turn_text.h"

namespace gipfel {
namespace {

constexpr double kMostUnfinished = 0.05;
constexpr double kLeastDistinct = 0.9;
constexpr int64_t kGamesToJudgeATurn = 30;
constexpr size_t kEvenTurnsNamed = 3;

// Null when there is nothing to divide by.
Json ratio(int64_t part, int64_t whole) {
  return whole == 0 ? Json() : Json(static_cast<double>(part) / static_cast<double>(whole));
}

Json rate_of(const BalanceTally& tally, const Outcomes& part) {
  const Estimate rate = wilson_interval(tally.white_wins(part));
  return {{"games", part.games()},
          {"white_win_rate", ratio(part.white_wins, part.finished())},
          {"low", rate.low},
          {"high", rate.high}};
}

Json lengths(const BalanceTally& tally) {
  int64_t turns = 0;
  for (size_t length = 0; length < tally.by_length.size(); ++length)
    turns += static_cast<int64_t>(length) * tally.by_length[length];
  const auto quantile = [&](int tenths) {
    size_t length = 0;
    for (int64_t seen = 0; 10 * (seen += tally.by_length[length]) < tenths * tally.all.games();)
      ++length;
    return length;
  };
  return {{"mean", ratio(turns, tally.all.games())},
          {"tenth", quantile(1)},
          {"median", quantile(5)},
          {"ninth_tenth", quantile(9)}};
}

Json first_turn_rows(const Rules& rules, const BalanceTally& tally) {
  const FirstTurns first(rules);
  Json rows = Json::array();
  for (size_t i = 0; i < first.classes().size(); ++i) {
    const Outcomes part = i < tally.by_first_turn.size() ? tally.by_first_turn[i] : Outcomes();
    std::vector<std::string> texts;
    for (const Turn turn : first.classes()[i]) texts.push_back(turn_text(rules.start(), turn));
    rows.push_back({{"turn", texts.front()},
                    {"same_as", texts},
                    {"share", ratio(part.games(), tally.all.games())}});
    rows.back().update(rate_of(tally, part));
  }
  std::stable_sort(rows.begin(), rows.end(),
                   [](const Json& a, const Json& b) { return a["games"] > b["games"]; });
  return rows;
}

// By the end of the interval that is further from even, so that a few lucky games do not win.
Json closest_to_even(Json turns) {
  const auto uncertainty = [](const Json& turn) {
    return std::max(0.5 - turn["low"].get<double>(), turn["high"].get<double>() - 0.5);
  };
  std::stable_sort(turns.begin(), turns.end(),
                   [&](const Json& a, const Json& b) { return uncertainty(a) < uncertainty(b); });
  Json names = Json::array();
  for (const Json& turn : turns) {
    if (turn["games"] >= kGamesToJudgeATurn && names.size() < kEvenTurnsNamed)
      names.push_back(turn["turn"]);
  }
  return names;
}

Json gipf_rows(const BalanceTally& tally) {
  Json rows = Json::array();
  for (const Colour side : kColours) {
    const auto& parts = tally.by_gipfs_entered[static_cast<size_t>(side)];
    for (size_t entered = 0; entered < parts.size(); ++entered) {
      if (parts[entered].games() == 0) continue;
      rows.push_back({{"side", to_lower(colour_name(side))}, {"entered", entered}});
      rows.back().update(rate_of(tally, parts[entered]));
    }
  }
  return rows;
}

// The games in two parts, as even as can be, by how often the draw overruled a player.
Json variety_effect(const BalanceTally& tally) {
  std::array<Outcomes, 2> parts;
  size_t split = 0;
  for (size_t count = 0; count < tally.by_departures.size(); ++count) {
    const Outcomes& each = tally.by_departures[count];
    const bool is_few =
        parts[0].games() == 0 || 2 * parts[0].games() + each.games() <= tally.all.games();
    Outcomes& part = parts[is_few && parts[1].games() == 0 ? 0 : 1];
    part = {part.white_wins + each.white_wins, part.black_wins + each.black_wins,
            part.unfinished + each.unfinished};
    if (parts[1].games() == 0) split = count;
  }
  if (parts[0].finished() == 0 || parts[1].finished() == 0) return {};
  return {{"most_departures_of_few", split},
          {"few", rate_of(tally, parts[0])},
          {"many", rate_of(tally, parts[1])},
          {"few_less_many",
           difference_interval(tally.white_wins(parts[0]), tally.white_wins(parts[1]), kZ95)}};
}

Json skill_rows(const BalanceRow& row) {
  Json rows = Json::array();
  for (const SkillStep& step : row.skill) {
    if (step.tally.games() == 0) continue;
    const auto label = [&](size_t i) {
      PlayerSettings player = step.players[i];
      player.name.clear();
      player.model = "model";
      return player.label();
    };
    rows.push_back({{"stronger", label(0)},
                    {"weaker", label(1)},
                    {"games", step.tally.games()},
                    {"score", score_estimate(step.tally.pairs)}});
  }
  return rows;
}

Json warnings(const BalanceRow& row) {
  const Outcomes& all = row.tally.all;
  const auto share = [&](int64_t part) {
    return 100 * static_cast<double>(part) / static_cast<double>(all.games());
  };
  Json found = Json::array();
  if (share(all.unfinished) > 100 * kMostUnfinished) {
    found.push_back(fmt::format(
        "{:.0f}% of the games were unfinished, too many to trust the rate: over all games it could "
        "be "
        "anything from {:.0f}% to {:.0f}%. Raise max_turns",
        share(all.unfinished), share(all.white_wins), share(all.white_wins + all.unfinished)));
  }
  if (row.tally.distinct_share() < kLeastDistinct) {
    found.push_back(
        fmt::format("games repeat: {:.0f} of {} differ, and the intervals count only those. Raise "
                    "sampled_turns or "
                    "opening_turns",
                    row.tally.variety.distinct(), all.games()));
  }
  if (row.has_unlearned_rules)
    found.push_back("the model has not learned these rules, and may misjudge them. Use adapt");
  return found;
}

}  // namespace

Json row_result(const BalanceSettings& settings, const BalanceRow& row) {
  const BalanceTally& tally = row.tally;
  const Outcomes& all = tally.all;
  const NamedRules& variant = settings.variants[row.variant];
  Json result{
      {"variant", variant.name}, {"rules", rules_text(variant.rules)}, {"player", row.player}};
  result.update(rate_of(tally, all));
  const Json first_turns = first_turn_rows(variant.rules, tally);
  const auto ended = [&](Ending how) {
    return ratio(tally.by_ending[static_cast<size_t>(how)], all.games());
  };
  result.update(Json{{"white_wins", all.white_wins},
                     {"black_wins", all.black_wins},
                     {"unfinished", all.unfinished},
                     {"white_elo", elo_interval(tally.white_wins(all))},
                     {"turns", lengths(tally)},
                     {"endings",
                      {{"no_pieces", ended(Ending::kNoPieces)},
                       {"last_gipf", ended(Ending::kLastGipf)},
                       {"captures", ended(Ending::kCaptures)},
                       {"full_board", ended(Ending::kFullBoard)},
                       {"unfinished", ratio(all.unfinished, all.games())}}},
                     {"captures",
                      {{"white", ratio(tally.captures[0], all.games())},
                       {"black", ratio(tally.captures[1], all.games())}}},
                     {"branching", ratio(tally.branching_sum, tally.branching_samples)},
                     {"comebacks",
                      {{"from_behind", ratio(tally.comebacks, all.finished())},
                       {"mean_deficit", ratio(tally.deficit_sum, all.finished())},
                       {"against_the_odds", ratio(tally.upsets, tally.judged_games)}}},
                     {"distinct_share", tally.distinct_share()},
                     {"variety_effect", variety_effect(tally)},
                     {"skill_trace", skill_rows(row)},
                     {"first_turns", first_turns},
                     {"first_turns_closest_to_even", closest_to_even(first_turns)},
                     {"gipfs_entered", gipf_rows(tally)},
                     {"warnings", warnings(row)}});
  return result;
}

}  // namespace gipfel
