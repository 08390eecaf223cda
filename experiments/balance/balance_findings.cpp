#include "experiments/balance/balance_findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "experiments/run/csv.h"

namespace gipfel {
namespace {

constexpr size_t kVariantsNamed = 3;

std::string text_of(const Json& json) { return json.get<std::string>(); }

// Unfinished games count against it, since they might all have gone one way.
double distance_from_even(const Json& row) {
  if (row["white_win_rate"].is_null()) return 1;
  return std::abs(row["white_win_rate"].get<double>() - 0.5) +
         row["endings"]["unfinished"].get<double>() / 2;
}

std::string judgement(const Json& row) {
  if (row["white_win_rate"].is_null()) return "no game finished";
  const auto elo = row["white_elo"]["value"].get<double>();
  const bool is_even = row["white_elo"]["low"] <= 0 && row["white_elo"]["high"] >= 0;
  return "White wins " + rate_text(row) +
         (is_even ? ", which cannot be told from even"
                  : fmt::format(", {:.0f} Elo in {}'s favour", std::abs(elo),
                                elo > 0 ? "White" : "Black"));
}

// By the last player, since lists of strengths usually rise.
std::string verdict(const BalanceSettings& settings, const Json& rows) {
  if (rows.empty()) return "No game has been played yet.";
  std::vector<Json> last;
  std::ranges::copy_if(rows, std::back_inserter(last),
                       [&](const Json& row) { return row["player"] == rows.back()["player"]; });
  const auto clause = [](const Json& row) {
    return fmt::format("under {}, {}", text_of(row["variant"]), judgement(row));
  };
  std::vector<std::string> clauses;
  for (const Json& row : std::span(last).first(last.size() > kVariantsNamed ? 1 : last.size()))
    clauses.push_back(clause(row));
  std::string answer =
      fmt::format("With {}: {}.", text_of(rows.back()["player"]), join(clauses, "; "));
  if (last.size() > 1) {
    const Json& best = *std::ranges::min_element(last, {}, distance_from_even);
    answer += fmt::format(" {} {}{}.",
                          settings.black.empty() ? "The closest to even is"
                                                 : "The players are most nearly level under",
                          text_of(best["variant"]),
                          last.size() > kVariantsNamed ? ", where " + judgement(best) : "");
  }
  const auto warned =
      std::ranges::count_if(rows, [](const Json& row) { return !row["warnings"].empty(); });
  if (warned > 0)
    answer += fmt::format(" {} of the {} results {} a warning.", warned, rows.size(),
                          warned == 1 ? "has" : "have");
  return answer;
}

std::string variety_note(const BalanceSettings& settings, const Json& rows) {
  std::string note;
  if (settings.opening_turns > 0) {
    note = fmt::format(
        "Each game starts with {} random turn{}, so the rates are those of such openings, which "
        "blur an advantage that lies in the first turns; first turns are not the players' choice. ",
        settings.opening_turns, settings.opening_turns == 1 ? "" : "s");
  }
  const auto is_sampled = [](const Json& row) { return !row["variety_effect"].is_null(); };
  const auto sampled = std::ranges::count_if(rows, is_sampled);
  if (sampled == 0) return note + "No turn was drawn in place of a player's own choice.";
  const auto moved = std::ranges::count_if(rows, [&](const Json& row) {
    return is_sampled(row) && (row["variety_effect"]["few_less_many"]["low"] > 0 ||
                               row["variety_effect"]["few_less_many"]["high"] < 0);
  });
  return note + fmt::format(
                    "For variety, the first {} turns are drawn by their share of the search, which "
                    "adds small mistakes on both "
                    "sides and tends to pull a rate towards even. In {} of {} results, games with "
                    "few such departures have "
                    "another rate than games with many; chance alone does that in one of twenty.",
                    settings.sampled_turns, moved, sampled);
}

std::string csv_cell(const Json& value) {
  if (value.is_string()) return csv_text(text_of(value));
  if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
  return value.is_null() ? "" : value.dump();
}

// Nested keys are joined by `_`, lists of texts by `; `, and other lists are left out.
void flatten(const Json& object, const std::string& prefix, Json& cells) {
  for (const auto& item : object.items()) {
    const std::string key =
        item.key() == "value" ? prefix.substr(0, prefix.size() - 1) : prefix + item.key();
    const Json& value = item.value();
    if (value.is_object()) flatten(value, key + "_", cells);
    if (value.is_primitive() && !(value.is_null() && key == "variety_effect")) cells[key] = value;
    if (value.is_array() && !value.empty() && value.front().is_string())
      cells[key] = join(value.get<std::vector<std::string>>(), "; ");
  }
}

std::string csv_table(const std::vector<Json>& objects) {
  std::vector<std::string> columns{"variant", "player"};
  std::vector<Json> rows(objects.size());
  for (size_t i = 0; i < rows.size(); ++i) {
    flatten(objects[i], "", rows[i]);
    for (const auto& item : rows[i].items()) {
      if (std::ranges::count(columns, item.key()) == 0) columns.push_back(item.key());
    }
  }
  std::string text = csv_row(columns);
  for (const Json& row : rows) {
    std::vector<std::string> cells;
    cells.reserve(columns.size());
    for (const std::string& column : columns) cells.push_back(csv_cell(row.value(column, Json())));
    text += csv_row(cells);
  }
  return text;
}

}  // namespace

std::string rate_text(const Json& rate) {
  if (rate.at("white_win_rate").is_null()) return "–";
  const double low = 100 * rate.at("low").get<double>();
  const double high = 100 * rate.at("high").get<double>();
  const int decimals = high - low > 10 ? 0 : (high - low > 0.3 ? 1 : 2);
  return fmt::format("{0:.{3}f}% ({1:.{3}f}% to {2:.{3}f}%)",
                     100 * rate["white_win_rate"].get<double>(), low, high, decimals);
}

Findings balance_findings(const BalanceSettings& settings, std::span<const BalanceRow> rows) {
  const size_t strengths = settings.players.size();
  const auto comparisons = static_cast<int>(rows.size() - strengths);
  Findings found;
  Json results = Json::array();
  for (size_t i = 0; i < rows.size(); ++i) {
    const BalanceTally& tally = rows[i].tally;
    if (tally.all.games() == 0) continue;
    Json result = row_result(settings, rows[i]);
    if (const BalanceTally& first = rows[i % strengths].tally;
        i >= strengths && first.all.finished() > 0 && tally.all.finished() > 0) {
      result["difference_from_first"] = difference_interval(
          tally.white_wins(tally.all), first.white_wins(first.all), z_for_comparisons(comparisons));
    }
    const std::string name = fmt::format("{}, {}", text_of(result["variant"]), rows[i].player);
    found.advice += fmt::format("{:>26} in {} games: {}\n", rate_text(result), tally.all.games(),
                                printable(name));
    for (const Json& warning : result["warnings"])
      found.advice += fmt::format("{:>26} {}.\n", "Warning:", text_of(warning));
    results.push_back(result);
  }
  found.answer = verdict(settings, results);
  const std::string variety = variety_note(settings, results);
  found.advice += variety;
  found.result = {{"rows", results}, {"comparisons", comparisons}, {"variety", variety}};
  return found;
}

void write_balance_tables(const Path& folder, Findings& findings) {
  const Json& rows = findings.result["rows"];
  write_atomically(folder / "balance.csv", csv_table({rows.begin(), rows.end()}));
  findings.paths["balance"] = "balance.csv";
  for (const std::string name : {"first_turns", "gipfs_entered", "skill_trace"}) {
    std::vector<Json> parts;
    for (const Json& row : rows) {
      for (const Json& part : row[name])
        parts.emplace_back(Json{{"variant", row["variant"]}, {"player", row["player"]}})
            .update(part);
    }
    write_atomically(folder / (name + ".csv"), csv_table(parts));
    findings.paths[name] = name + ".csv";
  }
}

}  // namespace gipfel
