#include "harness/launch.h"

#include "arena/contenders.h"
#include "base/resources.h"
#include "base/text.h"
#include "harness/migration.h"
#include "harness/yaml/yaml.h"
#include "training/checkpoint.h"

namespace gipfel {

Launch::Launch(Kind kind, const Value& document, Path folder, Cluster* cluster)
    : kind_(std::move(kind)), folder_(std::move(folder)), cluster_(cluster), filled_(document) {
  if (!kind_.make)
    throw PlacedError(document,
                      "this needs training, which the Python package and builds with "
                      "GIPFEL_TRAINING off lack");
  experiment_ = kind_.make();
  if (folder_.empty()) {
    read_settings({});
    return;
  }

  check_can_run_in(folder_);
  const std::optional<Value> stored = read_stored_settings(folder_);
  if (stored && stored->find("kind")->text != kind_.name)
    refuse({"kind", stored->find("kind")->text, kind_.name});
  read_settings(stored);
  start_.settings = yaml_text(resolved_);
  start_.models = models_checksum(experiment_->players());
  experiment_->prepare(folder_);
  if (!holds_work(folder_)) return;

  try {
    if (stored) {
      check_changes(*stored, document);
    } else if (exists(folder_ / kCheckpointFile) !=
               (experiment_->state_file() == kCheckpointFile)) {
      throw Error("{}: it holds another kind of run; start a new one with --out", folder_.string());
    } else {
      start_.warnings.emplace_back(
          "config.yaml was missing, so nothing shows that the settings are those it began with");
    }
    restore_state();
  } catch (const Error& error) {
    throw Error("{}\n{}", error.what(), experiment_->reuse_advice(folder_));
  }
}

void Launch::read_settings(std::optional<Value> stored) {
  Schema schema;
  schema.custom(
      "kind", "", "", [](const Value& /*the caller has chosen the kind*/) {},
      [this] { return Value::scalar(kind_.name); });
  experiment_->declare(schema);
  if (stored) {
    experiment_->prepare_to_resume(filled_, *stored);
    fill_settings(filled_, *stored, schema);
  }
  schema.read(filled_);
  experiment_->derive_defaults(GivenKeys(filled_), thread_count(cluster_));
  resolved_ = schema.write();
}

void Launch::check_changes(const Value& stored, const Value& given) {
  // Both sides have been through a file's text, which mends bytes that are not UTF-8.
  const Value to_store = parse_yaml(start_.settings, kConfigFile);
  for (const SettingChange& change : changed_settings(stored, to_store, GivenKeys(given))) {
    if (change.path != "checkpoint_every" && !experiment_->may_change(change.path)) refuse(change);
    start_.changes.push_back(
        fmt::format("{} changes from {} to {}.", change.path, change.from, change.to));
  }
}

void Launch::refuse(const SettingChange& change) const {
  const std::string path = (folder_ / kConfigFile).string();
  throw Error(
      "{}: this run has {} = {}, which cannot change to {} on the way; start a new run with "
      "--out, or resume it as it was with: {} run {} --out {}",
      path, change.path, change.from, change.to, program_command(), shell_word(path),
      shell_word(folder_.string()));
}

// Falls back on the previous save if the latest is damaged, or if a kill came between the two.
Json Launch::read_last_good_state() {
  const Path latest = folder_ / experiment_->state_file();
  const Path previous = previous_path(latest);
  if (!exists(latest)) return experiment_->read_state(previous);
  try {
    return experiment_->read_state(latest);
  } catch (const Error& error) {
    if (!exists(previous)) throw;
    start_.damage = error.what();
    return with_place(start_.damage + "; the previous save cannot be read either",
                      [&] { return experiment_->read_state(previous); });
  }
}

void Launch::restore_state() {
  Json& state = start_.state.emplace(read_last_good_state());
  const auto players = experiment_->players();
  reading_json((folder_ / experiment_->state_file()).string(), [&] {
    migrate_state(state, {folder_, kind_.name, resolved_, players});
    if (state.at("models") != start_.models) {
      throw Error(
          "{}: the players' model files have changed since this run began, or Gipfel now ships "
          "another model; start a new run with --out",
          folder_.string());
    }
    with_place(folder_.string(), [&] { experiment_->restore(state); });
  });
}

std::shared_ptr<const Findings> Launch::run(Console& console, const StopFlag& stop) {
  check_machine();
  return Run(kind_.name, *experiment_, folder_, std::move(start_), console, stop, cluster_).drive();
}

}  // namespace gipfel
