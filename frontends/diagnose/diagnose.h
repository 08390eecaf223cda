#pragma once

#include "arena/tally.h"
#include "diagnosis/game_scores.h"
#include "diagnosis/suite_scores.h"

// `gipfel diagnose` measures networks on fixed positions, which resolves far smaller differences
// than matches of the same cost.
namespace gipfel {

struct DiagnoseOptions {
  std::vector<std::string> models;
  std::string suite = "standard";
  std::string shards;  // If this is not empty, the models are also scored on these games.
};

GIPFEL_JSON(PairedDifference, value_error, policy_regret)
GIPFEL_JSON(CalibrationBin, value, label)

struct ModelDiagnosis {
  std::string model;
  Inline<SuiteFigures> overall;
  std::optional<double> quick_value_error;
  std::map<std::string, SuiteFigures> phases;
  std::vector<CalibrationBin> calibration_bins;
  std::optional<double> live_share;  // This is the worst layer's, if the layers can be seen.
  std::map<std::string, double> live_shares;
  double seconds_per_simulation = 0;
  double suited_temperature = 0;
  IfAny<PairedDifference> against_first;
  IfAny<GameScores> shards;
};
GIPFEL_JSON(ModelDiagnosis, model, overall, quick_value_error, phases, calibration_bins, live_share,
            live_shares, seconds_per_simulation, suited_temperature, against_first, shards)

struct Diagnosis {
  std::string rules;
  std::string labels;
  std::vector<std::string> warnings;
  std::vector<ModelDiagnosis> models;
};
GIPFEL_JSON(Diagnosis, rules, labels, warnings, models)

Diagnosis diagnose(const DiagnoseOptions& options);

// These give the diagnosis as tables for the terminal, and as a page with plots.
std::string diagnosis_text(const Diagnosis& diagnosis);
std::string diagnosis_html(const Diagnosis& diagnosis);

}  // namespace gipfel
