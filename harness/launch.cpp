#include "harness/launch.h"

#include <algorithm>

#include "base/resources.h"
#include "base/text.h"
#include "harness/stored_settings.h"
#include "harness/yaml/yaml.h"
#include "training/checkpoint.h"

namespace gipfel {
namespace {

constexpr auto kConfigFile = "config.yaml";

struct Change {
  std::string path;
  std::string from;
  std::string to;
  bool is_new = false;
};

void find_changes(const Value& from, const Value& to, const std::string& path,
                  std::vector<Change>& changes) {
  const auto below = [&](const std::string& key) { return path.empty() ? key : path + "." + key; };
  if (from.is_map() && to.is_map()) {
    const Value nothing;
    if (!from.text.empty() && from.text != to.text) changes.push_back({path, from.text, to.text});
    for (const Value& item : to.items) {
      const Value* const old = from.find(item.key);
      find_changes(old != nullptr ? *old : nothing, item, below(item.key), changes);
    }
    for (const Value& item : from.items) {
      if (to.find(item.key) == nullptr) find_changes(item, nothing, below(item.key), changes);
    }
  } else if (from.is_list() && to.is_list() && from.items.size() == to.items.size()) {
    for (size_t i = 0; i < to.items.size(); ++i) {
      find_changes(from.items[i], to.items[i], below(std::to_string(i)), changes);
    }
  } else if (from.shape != to.shape || from.text != to.text || from.is_list()) {
    changes.push_back({path, yaml_text(from, YamlStyle::kOneLine),
                       yaml_text(to, YamlStyle::kOneLine), from.shape == Value::Shape::kNothing});
  }
}

bool holds(const Value& value, std::string_view path) {
  for (size_t i = 0; i < value.items.size(); ++i) {
    const std::string key = value.is_list() ? std::to_string(i) : value.items[i].key;
    if (path == key ||
        (path.starts_with(key + '.') && holds(value.items[i], path.substr(key.size() + 1))))
      return true;
  }
  return false;
}

}  // namespace

Launch::Launch(Kind kind, const Value& document, Path folder, Cluster* cluster)
    : kind_(std::move(kind)), folder_(std::move(folder)), cluster_(cluster), given_(document) {
  if (!kind_.make)
    throw PlacedError(document,
                      "this needs training, which the Python package and builds with "
                      "GIPFEL_TRAINING off lack");
  experiment_ = kind_.make();
  Value settings = document;
  const auto spare = kind_.make();
  const Schema schema(*spare);
  if (!folder_.empty() && holds_work(folder_) && exists(folder_ / kConfigFile)) {
    Value stored = load_stored_settings(folder_ / kConfigFile, schema);
    if (stored.entry("kind").text == kind_.name) {  // Another kind is refused when it is run.
      experiment_->prepare_to_resume(settings, stored);
      fill_settings(settings, stored, schema);
    }
  }
  read(settings);
  if (const Value derived = experiment_->derived_defaults(thread_count(cluster));
      !derived.items.empty()) {
    fill_settings(settings, derived, schema);
    experiment_ = kind_.make();
    read(settings);
  }
  filled_ = std::move(settings);
}

void Launch::read(const Value& document) {
  Schema schema;
  schema.custom(
      "kind", "", "", [](const Value& /*read above*/) {},
      [this] { return Value::scalar(kind_.name); });
  experiment_->declare(schema);
  schema.read(document);
  resolved_ = schema.write();
}

void Launch::adopt_settings(Run& run) const {
  const Path path = folder_ / kConfigFile;
  const std::string text = yaml_text(resolved_);
  if (exists(path)) {
    std::vector<Change> changes;
    const auto spare = kind_.make();
    find_changes(load_stored_settings(path, Schema(*spare)), parse_yaml(text, "settings"), "",
                 changes);
    // A run from an earlier version lacks the settings that were added since.
    std::erase_if(changes, [&](const Change& change) {
      return change.is_new && !holds(given_, change.path);
    });
    for (const Change& change : changes) {
      const bool is_free = !holds_work(folder_) || change.path == "checkpoint_every" ||
                           experiment_->may_change(change.path);
      if (change.path != "kind" && is_free) continue;
      throw Error(
          "{}: this run has {} = {}, which cannot change to {} on the way; start a new run with "
          "--out, or resume it as it was with: {} run {} --out {}",
          path.string(), change.path, change.from, change.to, program_command(),
          shell_word(path.string()), shell_word(folder_.string()));
    }
    for (const Change& change : changes) {
      const std::string line =
          fmt::format("{} changes from {} to {}.", change.path, change.from, change.to);
      run.say(line);
      append_to_file(run.folder / "changes.txt", line + '\n');
    }
  } else if (holds_work(folder_)) {
    if (exists(folder_ / kCheckpointFile) != (experiment_->state_file() == kCheckpointFile))
      throw Error("{}: it holds another kind of run; start a new one with --out", folder_.string());
    run.warn("config.yaml was missing, so nothing shows that the settings are those it began with");
  }
  write_atomically(path, text);
}

std::shared_ptr<const Findings> Launch::run(Console& console, const StopFlag& stop) {
  check_machine();
  Run run(kind_.name, *experiment_, folder_, console, stop, cluster_);
  check_nothing_would_be_lost(folder_);
  adopt_settings(run);
  return run.drive();
}

}  // namespace gipfel
