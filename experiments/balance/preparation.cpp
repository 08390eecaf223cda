#include "experiments/balance/preparation.h"

#include <algorithm>

#include "arena/contenders.h"
#include "arena/time_estimates.h"
#include "base/checksum.h"
#include "experiments/train/train.h"
#include "harness/launch.h"
#include "harness/yaml/yaml.h"
#include "models/any_model.h"
#include "training/checkpoint.h"
#include "training/rater.h"

namespace gipfel {
namespace {

constexpr int64_t kFirstStagePositions = 200'000;
// Playing and learning a position takes about as long as this many simulations.
constexpr int kSimulationsPerPosition = 60;
constexpr int kRemedyFactor = 4;

}  // namespace

Preparation::Preparation(const StudySettings& settings, size_t variant, Team team, Path folder)
    : settings_(settings), variant_(variant), team_(std::move(team)), folder_(std::move(folder)) {}

bool Preparation::knows_rules() const {
  return std::ranges::all_of(team_.members, [&](const PlayerSettings& member) {
    return has_learned(member, settings_.variants[variant_].rules);
  });
}

// A named model on rules that it has learned is what the user asked about, however it plays.
bool Preparation::is_checked() const {
  return settings_.competence.games > 0 && (team_.is_panel() || is_given() || !knows_rules());
}

bool Preparation::is_untested() const { return !is_checked() && !is_given() && !knows_rules(); }

// Returns 0 for a stage beyond the budget, and for a team that does not train by stages.
int64_t Preparation::stage_positions(size_t stage) const {
  const auto is_own = [](const PlayerSettings& member) { return member.network->is_own(); };
  if (stage == 0 || is_given() || !team_.is_panel() || !is_checked() || !train_kind().make ||
      !std::ranges::all_of(team_.members, is_own))
    return 0;
  const int64_t length = kFirstStagePositions << (stage - 1);
  return std::clamp<int64_t>(settings_.competence.positions - (length - kFirstStagePositions), 0,
                             length);
}

bool Preparation::measures_rate_at(size_t stage) const {
  return team_.is_panel() && !is_given() && (stage > 0 || !knows_rules());
}

// A panel that cannot train has only its search to show whether it understands new rules.
bool Preparation::measures_search() const { return measures_rate_at(0) && stage_positions(1) == 0; }

bool Preparation::is_done() const {
  if (checks.empty()) return !is_checked();
  if (stage_positions(checks.size()) == 0) return true;
  // Under new rules, even a new start, all the models can share a bad habit that no check shows.
  return shortfall_in(checks.back()).empty() && (checks.size() > 1 || knows_rules());
}

// The path is within the study's folder.
Path Preparation::folder_at(size_t stage, size_t member) const {
  std::string name = fmt::format("adapted/variant-{}", variant_ + 1);
  if (team_.is_panel()) name += fmt::format("-{}-{}", team_.name, member + 1);
  return stage > 0 ? fmt::format("{}-stage-{}", name, stage) : name;
}

std::vector<std::string> Preparation::models_at(size_t stage) const {
  std::vector<std::string> names;
  names.reserve(team_.members.size());
  for (size_t i = 0; i < team_.members.size(); ++i) {
    names.push_back(is_trained_at(stage) ? (folder_ / folder_at(stage, i) / kModelFile).string()
                                         : team_.members[i].model);
  }
  return names;
}

std::vector<std::string> Preparation::models() const { return models_at(last_stage()); }

Part Preparation::training(size_t stage, size_t member) const {
  TrainSettings defaults = settings_.adaptation(variant_);
  Value document = settings_.adapt;
  if (team_.is_panel()) {
    const uint64_t seed = derive_seed(defaults.seed, crc32c(folder_at(stage, member).string()));
    defaults.seed = static_cast<int64_t>(seed >> 32);
    defaults.start_from = stage > 0 ? models_at(stage - 1)[member] : team_.members[member].model;
  }
  if (!is_given())
    document = parse_yaml(fmt::format("budget: {{positions: {}}}", stage_positions(stage)), "");
  return {"adapting to " + settings_.variants[variant_].name, train_kind(defaults), document,
          folder_ / folder_at(stage, member)};
}

// A panel's models train on a thread each, so that they are the same on any number of threads.
void Preparation::train(Run& run, size_t stage) const {
  if (!is_trained_at(stage) || run.inputs.contains(folder_at(stage, 0) / kModelFile)) return;
  if (!team_.is_panel()) {
    run_part(run, training(stage, 0));
    return;
  }
  std::vector<Part> parts;
  parts.reserve(team_.members.size());
  for (size_t i = 0; i < team_.members.size(); ++i) parts.push_back(training(stage, i));
  run_parts(run, parts, thread_count(), [](const Part& /*part*/) {});
}

void Preparation::make_next_check(Run& run) {
  const size_t stage = checks.size();
  const auto& [name, rules] = settings_.variants[variant_];
  train(run, stage);
  if (run.stop) return;
  auto found = check_competence(
      run, {settings_, rules, team_, models_at(stage),
            derive_seed(~derive_seed(settings_.seed, variant_), stage), measures_rate_at(stage),
            measures_search(), stage > 0 ? checks.back().white_wins : IfAny<Proportion>()});
  if (!found) return;
  found->positions = (stage > 0 ? checks.back().positions : 0) + stage_positions(stage);
  checks.push_back(*found);
  run.save();
  if (is_done()) return;
  const std::string shortfall = shortfall_in(*found);
  run.say(printable(fmt::format(
      "Under '{}', {}, so {} models now train on {} positions each.", name,
      shortfall.empty() ? "the rules are new to the panel" : shortfall, team_.members.size(),
      rough_count(static_cast<double>(stage_positions(stage + 1))))));
}

void Preparation::complete(Run& run) {
  if (!is_checked()) train(run, 0);
  while (!is_done() && !run.stop) {
    make_next_check(run);
    free_disk();
  }
  if (run.stop || !is_adapted()) return;
  expect_same_models(run);
  run.save();
  free_disk();
}

void Preparation::expect_same_models(Run& run) const {
  for (size_t i = 0; i < team_.members.size(); ++i) {
    const Path model = folder_at(last_stage(), i) / kModelFile;
    run.expect_unchanged(model.string(), network_checksum(folder_ / model));
  }
}

// A panel's checkpoints would take half a gigabyte for each variant and stage. The checks that no
// longer need them must have been saved.
void Preparation::free_disk() const {
  for (size_t i = 0; i < team_.members.size() && team_.is_panel(); ++i) {
    for (size_t stage = 1; stage < last_stage(); ++stage) remove_all(folder_ / folder_at(stage, i));
    if (!is_done()) continue;
    const Path last = folder_ / folder_at(last_stage(), i);
    for (const Path& spent : {last / kCheckpointFile, previous_path(last / kCheckpointFile),
                              last / kStartFile, last / "shards"})
      remove_all(spent);
  }
}

void Preparation::check_sees_rules() const {
  if (is_given()) return;
  for (const PlayerSettings& member : team_.members)
    gipfel::check_sees_rules(member, settings_.variants[variant_].rules);
}

void Preparation::check(Run& run, bool has_games, bool tries_training) const {
  if (!is_adapted()) return;
  if (has_games || run.inputs.contains(folder_at(last_stage(), 0) / kModelFile)) {
    expect_same_models(run);
  } else if (is_given() && tries_training && checks.empty()) {
    check_part(run, training(0, 0));
  }
}

// Returns the `--set` that would train the models longer, if any would.
std::string Preparation::remedy() const {
  if (!train_kind().make || !team_.members.front().network->is_own()) return "";
  if (is_given()) {
    Value budget = *settings_.adapt.find("budget");
    budget.erase("pause_at");
    for (Value& limit : budget.items) {
      limit.text = limit.key.ends_with("time")
                       ? duration_text(kRemedyFactor * parse_duration(limit.text))
                       : std::to_string(kRemedyFactor * parse_integer(limit.text));
    }
    return "adapt.budget=" + plain_text(budget);
  }
  if (team_.is_panel()) {
    return fmt::format(
        "competence.positions={}",
        std::max(kRemedyFactor * settings_.competence.positions, CompetenceSettings().positions));
  }
  Value adapt =
      parse_yaml(fmt::format("budget: {{positions: {}}}", CompetenceSettings().positions), "");
  adapt.set("start_from", Value::scalar(team_.members.front().model));
  return "adapt=" + yaml_text(adapt, YamlStyle::kOneLine);
}

IfAny<Competence> Preparation::result() const {
  if (checks.empty() || !is_done()) return {};
  const std::string shortfall = shortfall_in(checks.back());
  return Competence{is_adapted(), checks, shortfall, shortfall.empty() ? "" : remedy()};
}

std::pair<double, double> Preparation::seconds() const {
  const auto members = static_cast<double>(team_.members.size());
  double least = 0;
  if (is_checked()) least = check_seconds(settings_, team_, measures_rate_at(0), measures_search());
  if (is_given()) {
    const Part part = training(0, 0);
    least += members * Launch(part.kind, part.document).plan().seconds * thread_count();
  }
  if (stage_positions(1) == 0) return {least, 0};
  PlayerSettings teacher = team_.members.front();
  teacher.simulations = kSimulationsPerPosition;
  const double per_position = members * 2 * estimated_game_seconds(teacher) / kUsualGameTurns;
  const double per_check = check_seconds(settings_, team_, true, false);
  double more = 0;
  for (size_t stage = 1; stage_positions(stage) > 0; ++stage) {
    (stage == 1 && !knows_rules() ? least : more) +=
        per_position * static_cast<double>(stage_positions(stage)) + per_check;
  }
  return {least, more};
}

}  // namespace gipfel
