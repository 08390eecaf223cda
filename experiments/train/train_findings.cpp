#include "experiments/train/train_findings.h"

#include <fmt/format.h>

#include "base/numbers.h"
#include "base/resources.h"
#include "core/rules_text.h"
#include "experiments/train/game_totals.h"
#include "experiments/train/strength.h"
#include "experiments/yaml.h"
#include "models/default_model.h"

namespace gipfel {
namespace {

std::string answer(const TrainSettings& settings, const TrainProgress& progress, int64_t steps) {
  if (steps == 0) {
    return fmt::format(
        "Nothing has been learned yet: {} games gave {} samples, and learning starts once {} "
        "(training.window.min_samples) are in the window, with budget left for a batch.",
        progress.totals.games, progress.totals.samples, settings.training.window.min_samples);
  }
  const std::string learned =
      fmt::format("The model has learned from {} games", progress.totals.games);
  return progress.last_match.depth == 0
             ? learned + "."
             : fmt::format("{}; {}.", learned, strength_text(progress.last_match));
}

std::string advice(const TrainSettings& settings, const Path& folder) {
  if (settings.network.type != NetworkType::kLine) {
    return "To play it, distil it into a line model: " + program_command() +
           " run configs/distil.yaml "
           "--set " +
           shell_word("shards=" + folder.string());
  }
  const Rules& rules = settings.rules.entries.front().rules;
  return "Play against it: " + program_command() + " play --model " +
         shell_word((folder / kModelFile).string()) +
         (rules == Rules{}
              ? ""
              : " --rules " + shell_word(yaml_text(write_rules(rules), YamlStyle::kOneLine)));
}

}  // namespace

std::string train_status(const TrainSettings& settings, const TrainProgress& progress,
                         int64_t window_size) {
  const std::string games = rough_count(static_cast<double>(progress.totals.games)) + " games";
  if (progress.losses.empty()) {
    return fmt::format("{} | gathering samples: {} of the {} that learning needs", games,
                       window_size, settings.training.window.min_samples);
  }
  return fmt::format(
      "{} | {} sims/s | loss: policy {:.3f}, value {:.3f}", games,
      rough_count(static_cast<double>(progress.totals.simulations) / progress.seconds),
      progress.losses.value("policy_loss", 0.0), progress.losses.value("value_loss", 0.0));
}

Findings train_findings(const TrainSettings& settings, const TrainProgress& progress, int64_t steps,
                        const Path& folder) {
  Findings found;
  found.answer = answer(settings, progress, steps);
  found.result = progress.totals;
  found.result["steps"] = steps;
  found.result["losses"] = progress.losses;
  if (const StrengthMatch& match = progress.last_match; match.depth > 0) {
    found.result["strength"] = {{"simulations", match.simulations}, {"classic_depth", match.depth}};
    found.result["strength"].update(match.tally.result());
  }
  found.timing = {{"seconds", progress.seconds}, {"cpu_seconds", progress.cpu_seconds}};
  found.paths = {{"model", kModelFile}, {"checkpoint", kCheckpointFile}};
  if (steps > 0) found.advice = advice(settings, folder);
  return found;
}

}  // namespace gipfel
