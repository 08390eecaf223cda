#include <fmt/format.h>

#include "experiments/report/run_data.h"

namespace gipfel {
namespace {

std::string text(const Json& json) {
  return json.is_string() ? json.get<std::string>() : json.dump();
}

std::string interval_text(const Json& estimate, double scale, int decimals) {
  const auto part = [&](const char* key) {
    return fmt::format("{:.{}f}", estimate.at(key).get<double>() * scale, decimals);
  };
  return estimate.contains("low")
             ? fmt::format("{} ({} to {})", part("value"), part("low"), part("high"))
             : part("value");
}

std::string milliseconds(const Json& seconds) {
  return fmt::format("{:.3g} ms", 1000 * seconds.get<double>());
}

class Results {
 public:
  void add(const RunData& run, int colour, bool overlays) {
    prefix_ = overlays ? run.name + ": " : "";
    colour_ = colour;
    const Json& result = run.summary.at("result");
    const Json& timing = run.summary.at("timing");
    const Json none = Json::array();
    if (result.contains("players")) {
      const Json& names = result["players"];
      add_match(text(names.at(0)), text(names.at(1)), result, true);
      for (size_t i = 0; i < 2; ++i) {
        times_.rows.push_back(
            {prefix_ + text(names[i]), milliseconds(timing.at("seconds_per_turn").at(i))});
      }
    }
    if (result.contains("match")) add_match("tuned", "start", result["match"], true);
    if (result.contains("strength")) {
      add_match("the model at " + text(result["strength"].at("simulations")),
                "classic depth " + text(result["strength"].at("classic_depth")), result["strength"],
                false);
    }
    for (const Json& row : result.value("pairings", none)) {
      add_match(text(row.at("players").at(0)), text(row.at("players").at(1)), row, false);
    }
    for (const Json& row : result.value("ratings", none)) {
      const std::string player = text(row.at("player"));
      ratings_.rows.push_back(interval(player, row.at("elo")));
      times_.rows.push_back(
          {prefix_ + player, milliseconds(timing.at("seconds_per_turn").at(player))});
    }
    for (const Json& row : result.value("parameters", none)) {
      tuned_.rows.push_back(
          {prefix_ + text(row.at("setting")), text(row.at("start")), text(row.at("tuned"))});
    }
    for (const Json& row : result.value("variants", none)) add_variant(row);
    for (const Json& row : result.value("faults", none)) {
      faults_.text += fmt::format("{}game {}, {}: {}\n\n", prefix_, text(row.at("game")),
                                  text(row.at("player")), text(row.at("message")));
    }
  }

  void put_on(Page& page) const {
    page.intervals = {differences_, ratings_, seeds_};
    page.tables = {variants_, tuned_, matches_, times_};
    page.listings.insert(page.listings.begin(), faults_);
  }

 private:
  IntervalRow interval(const std::string& label, const Json& estimate) const {
    return {prefix_ + label, estimate.at("value"), estimate.at("low"), estimate.at("high"), {},
            colour_};
  }

  void add_match(const std::string& first, const std::string& second, const Json& match,
                 bool is_the_answer) {
    if (match.at("games") == 0) return;
    if (is_the_answer)
      differences_.rows.push_back(interval(first + " against " + second, match.at("elo")));
    matches_.rows.push_back({prefix_ + first, second, text(match.at("wins")),
                             text(match.at("losses")), text(match.at("unfinished")),
                             interval_text(match.at("score"), 100, 1),
                             interval_text(match.at("elo"), 1, 0)});
  }

  void add_variant(const Json& row) {
    const std::string name = prefix_ + text(row.at("variant"));
    const auto elo = row.at("elo").get<double>();
    const auto spread = row.at("seed_spread").get<double>();
    const bool is_in = row.contains("behind_best");
    if (is_in)
      seeds_.rows.push_back({name, elo, elo - spread, elo + spread,
                             row.at("seeds").get<std::vector<double>>(), colour_});
    variants_.rows.push_back({name, text(row.at("number")), fmt::format("{:.0f}", elo),
                              fmt::format("{:.0f}", spread),
                              is_in ? interval_text(row["behind_best"], 1, 0)
                                    : "dropped after stage " + text(row.at("stage"))});
  }

  std::string prefix_;
  int colour_ = 0;
  IntervalChart differences_{
      "Difference in strength", "Elo", "95% intervals, from the pairs of games.", {}};
  IntervalChart ratings_{"Ratings", "Elo", "95% intervals, against the anchor at 0.", {}};
  IntervalChart seeds_{"Variants",
                       "Elo against classic",
                       "Marks are single seeds; bars are one standard deviation between them.",
                       {}};
  Table variants_{
      "Variants",
      {"Variant", "Number", "Elo", "Spread between seeds", "Behind the best (95% interval)"},
      {}};
  Table tuned_{"Tuned settings", {"Setting", "Start", "Tuned"}, {}};
  Table matches_{
      "Matches", {"Player", "Opponent", "Won", "Lost", "Unfinished", "Score (%)", "Elo"}, {}};
  Table times_{"Time a turn", {"Player", "Mean"}, {}};
  Listing faults_{"Faults of outside engines", ""};
};

}  // namespace

void add_results(const std::vector<RunData>& runs, Page& page) {
  Results results;
  for (size_t i = 0; i < runs.size(); ++i)
    results.add(runs[i], static_cast<int>(i), runs.size() > 1);
  results.put_on(page);
}

}  // namespace gipfel
