#include "experiments/train/train_findings.h"

#include <fmt/format.h>

#include "base/numbers.h"
#include "base/resources.h"
#include "core/text/rules_text.h"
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
  std::string text = fmt::format("The model has learned from {} games", progress.totals.games);
  if (const RatingHistory& rating = progress.rating; !rating.matches.empty()) {
    const Snapshot& rated = rating.snapshots.back();
    text += rated.steps == steps ? ", and " : fmt::format("; its snapshot after {} ", rated.games);
    text += rating.verdict_text();
  }
  return text +
         (progress.last_match.depth == 0 ? "." : ". " + strength_text(progress.last_match) + ".");
}

void add_rating(const RatingHistory& rating, Findings& found) {
  const auto elos = rating.ratings();
  Json snapshots = Json::array();
  for (size_t i = 0; i < elos.size(); ++i) {
    const Snapshot& snapshot = rating.snapshots[i];
    snapshots.push_back({{"steps", snapshot.steps}, {"games", snapshot.games}, {"elo", elos[i]}});
    found.timing["snapshot_cpu_seconds"].push_back(snapshot.cpu_seconds);
  }
  found.result["rating"] = {{"anchor", rating.anchor_name()}, {"simulations", rating.simulations},
                            {"games", rating.games()},        {"elo", elos.back()},
                            {"gain", rating.gains().back()},  {"snapshots", snapshots}};
  found.timing["rating_seconds"] = rating.seconds();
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
  if (!progress.rating.matches.empty()) add_rating(progress.rating, found);
  found.paths = {{"model", kModelFile}, {"checkpoint", kCheckpointFile}};
  if (steps > 0) found.advice = advice(settings, folder);
  return found;
}

}  // namespace gipfel
