#pragma once

#include "base/files.h"
#include "base/settings.h"

// The settings that a run folder holds, and how they complete the user's.
namespace gipfel {

// What a folder that lacks a key was run with. `key` is the end of a dotted path, so `puct.x`
// stands for that key of every player. `value` is YAML.
struct FormerValue {
  std::string key;
  std::string value;
};

const std::vector<FormerValue>& former_values();

// Both take the schema of a spare experiment, since they set its fields.

// A folder's config.yaml, with the former values of the keys that it lacks.
Value load_stored_settings(const Path& path, const Schema& schema,
                           const std::vector<FormerValue>& former = former_values());

// Gives `map` each setting of `base` that it lacks, within sections and players too. Any other
// value that `map` has, such as rules or a grid, stays whole.
void fill_settings(Value& map, const Value& base, const Schema& schema);

}  // namespace gipfel
