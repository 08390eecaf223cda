#pragma once

#include "base/csv.h"
#include "experiments/match/match.h"
#include "harness/report/report.h"

namespace gipfel {

struct TunedValue {
  std::string setting;
  double start = 0;
  double tuned = 0;
};
GIPFEL_JSON(TunedValue, setting, start, tuned)

struct TuneResult {
  std::vector<TunedValue> parameters;
  MatchScore match;  // of the tuned values against the starting ones
  std::vector<EngineFault> faults;
};
GIPFEL_JSON(TuneResult, parameters, match, faults)

struct TuneFindings : FindingsOf<TuneResult> {
  std::map<std::string, std::string> files() const override {
    std::string table = "setting,start,tuned\n";
    for (const auto& [setting, start, tuned] : result.parameters)
      table += csv_row({csv_text(setting), real_text(start), real_text(tuned)});
    return {{"tuned.csv", table}, {"tuned.yaml", fragment}};
  }

  void draw(Report& report) const override {
    for (const auto& [setting, start, tuned] : result.parameters) {
      report.table({"Tuned settings", {"Setting", "Start", "Tuned"}})
          .rows.push_back({report.prefix + setting, real_text(start), real_text(tuned)});
      report.plot({"tune", "/values/" + setting, "/games"},
                  {setting + " over SPSA steps", "Games", "Value"});
    }
    draw_elo_difference(report, "tuned", "start", result.match);
    draw_score(report, "tuned", "start", result.match);
  }

  std::string fragment;  // YAML for a player to extend
};

}  // namespace gipfel
