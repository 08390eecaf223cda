#include "harness/launch.h"

#include <algorithm>

#include "arena/contenders.h"
#include "base/resources.h"
#include "base/text.h"
#include "harness/migration.h"
#include "harness/yaml/yaml.h"

namespace gipfel {
namespace {

// Spelling out a run's defaults, as config.yaml does, does not make them the user's keys. This
// drops the keys that only repeat `stored`, unless `earlier` gave them.
void drop_spelled_out(Value& given, const Value& stored, const Value& earlier) {
  const Value nothing;
  const auto match_in = [&](const Value& other, const Value& item) -> const Value& {
    const size_t index = &item - given.items.data();
    if (given.is_list()) return index < other.items.size() ? other.items[index] : nothing;
    const Value* const found = other.find(item.key);
    return found != nullptr ? *found : nothing;
  };
  std::vector<Value> kept;
  for (Value& item : given.items) {
    const Value& before = match_in(earlier, item);
    const Value& saved = match_in(stored, item);
    // A shorthand gives the first key.
    const bool was_given = before.shape != Value::Shape::kNothing ||
                           (!earlier.text.empty() && &saved == stored.items.data());
    if (given.is_map() && !was_given && saved.shape != Value::Shape::kNothing &&
        yaml_text(item, YamlStyle::kOneLine) == yaml_text(saved, YamlStyle::kOneLine))
      continue;
    drop_spelled_out(item, saved, before);
    kept.push_back(item);
  }
  given.items = std::move(kept);
}

}  // namespace

Launch::Launch(Kind kind, const Value& document, Path folder, Cluster* cluster)
    : kind_(std::move(kind)), folder_(std::move(folder)), cluster_(cluster), filled_(document) {
  if (!kind_.make)
    throw PlacedError(document,
                      "this needs training, which the Python package and builds with "
                      "GIPFEL_TRAINING off lack");
  experiment_ = kind_.make();
  if (folder_.empty()) {
    read_settings({}, {});
    return;
  }
  check_can_run_in(folder_);
  if (holds_work(folder_)) {
    open_stored_run(document);
  } else {
    read_settings({}, {});
    prepare(document);
  }
}

void Launch::read_settings(std::optional<Value> stored, const Value& given_earlier) {
  Schema schema;
  schema.custom(
      "kind", "", "", [](const Value& /*the caller has chosen the kind*/) {},
      [this] { return Value::scalar(kind_.name); });
  experiment_->declare(schema);
  if (stored) {
    experiment_->prepare_to_resume(filled_, *stored);
    fill_settings(filled_, *stored, given_earlier, schema);
  }
  schema.read(filled_);
  experiment_->derive_defaults(GivenKeys(filled_), thread_count(cluster_));
  resolved_ = schema.write();
}

void Launch::prepare(const Value& document) {
  start_.settings = yaml_text(resolved_);
  start_.given = yaml_text(document);
  start_.models = models_checksum(experiment_->players());
  experiment_->prepare(folder_);
}

// The settings come from the state, under its checksum, since config.yaml can be edited or lost.
void Launch::open_stored_run(const Value& document) {
  const Path path = folder_ / experiment_->state_file();
  if (!exists(path) && !exists(previous_path(path)))
    throw Error("{}: it holds another kind of run; start a new one with --out", folder_.string());
  const auto with_advice = [&](const std::function<void()>& step) {
    try {
      reading_json(path.string(), step);
    } catch (const Error& error) {
      throw Error("{}\n{}", error.what(), experiment_->reuse_advice(folder_));
    }
  };
  Json& state = start_.state.emplace();
  Value stored;
  std::string given_earlier;
  with_advice([&] {
    state = read_last_good_state();
    stored = settings_in_state(state, folder_);
    given_earlier = state.value("given", "");
    const Path config = folder_ / kConfigFile;
    has_true_config_ = !state.contains("settings") ||
                       (exists(config) && state["settings"] == read_file(config, kMaxJsonBytes));
  });
  if (stored.entry("kind").text != kind_.name)
    refuse({"kind", stored.entry("kind").text, kind_.name});
  const Value earlier = parse_yaml(given_earlier, path.string());
  read_settings(stored, earlier);
  prepare(document);

  // Both sides have been through a file's text, which mends bytes that are not UTF-8.
  const auto changes =
      changed_settings(stored, parse_yaml(start_.settings, kConfigFile), GivenKeys(document));
  with_advice([&] {
    for (const SettingChange& change : changes) {
      if (change.path != "checkpoint_every" && !experiment_->may_change(change.path))
        refuse(change);
    }
    restore_state(state);
  });
  for (const SettingChange& change : changes) {
    experiment_->take_change(change.path);
    start_.changes.push_back(
        fmt::format("{} changes from {} to {}.", change.path, change.from, change.to));
  }
  if (!given_earlier.empty() && changes.empty()) {
    start_.given = given_earlier;
  } else if (!given_earlier.empty()) {
    Value given = document;
    drop_spelled_out(given, stored, earlier);
    start_.given = yaml_text(given);
  }
  find_why_idle(changes);
}

void Launch::refuse(const SettingChange& change) const {
  const std::string resume =
      fmt::format(", or resume it as it was with: {} run {} --out {}", program_command(),
                  shell_word((folder_ / kConfigFile).string()), shell_word(folder_.string()));
  throw Error(
      "{}: this run has {} = {}, which cannot change to {} on the way; start a new run with "
      "--out{}",
      folder_.string(), change.path, change.from, change.to, has_true_config_ ? resume : "");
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

void Launch::restore_state(Json& state) {
  const auto players = experiment_->players();
  migrate_state(state, {folder_, kind_.name, resolved_, players});
  if (state.at("models") != start_.models) {
    throw Error(
        "{}: the players' model files have changed since this run began, or Gipfel now ships "
        "another model; start a new run with --out",
        folder_.string());
  }
  with_place(folder_.string(), [&] { experiment_->restore(state); });
}

// A run at its limit still resumes if it has files to write, unless the limit was lowered below its
// work: its settings would then no longer describe it.
void Launch::find_why_idle(const std::vector<SettingChange>& changes) {
  const std::optional<SpentLimit> limit = experiment_->spent_limit();
  const auto shapes_findings = [&](const SettingChange& change) {
    return experiment_->shapes_findings(change.path);
  };
  if (!limit || std::ranges::any_of(changes, shapes_findings)) return;
  const bool is_whole =
      start_.damage.empty() && has_true_config_ && is_finished_and_published(folder_);
  if (!is_whole && std::ranges::count(changes, limit->key, &SettingChange::path) == 0) return;
  why_idle_ = fmt::format("Nothing to do: the run in {} has reached its limit ({}: {}).{}",
                          folder_.string(), limit->key, limit->value,
                          changes.empty() ? "" : " It keeps the settings that it had.");
}

std::shared_ptr<const Findings> Launch::stored_findings() const {
  const auto found = kind_.blank_findings();
  found->advice = experiment_->reuse_advice(folder_);
  if (!is_finished_and_published(folder_)) return found;
  const Summary summary = read_summary(folder_);
  reading_json((folder_ / kSummaryFile).string(),
               [&] { found->read(summary.result, summary.timing); });
  found->answer = summary.answer;
  return found;
}

void Launch::check(Console& console, const StopFlag& stop) {
  const Run checked(kind_.name, *experiment_, folder_, std::move(start_), console, stop, cluster_);
}

std::shared_ptr<const Findings> Launch::run(Console& console, const StopFlag& stop) {
  check_machine();
  Run checked(kind_.name, *experiment_, folder_, std::move(start_), console, stop, cluster_);
  if (why_idle_.empty()) return checked.drive();
  console.say(why_idle_);
  return stored_findings();
}

}  // namespace gipfel
