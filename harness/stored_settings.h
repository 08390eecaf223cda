#pragma once

#include "base/overrides.h"
#include "base/settings.h"

// How the settings that a run has stored complete the user's, and how the two differ.
namespace gipfel {

// Gives `map` each default that the run has had: the settings of `base` that `map` lacks, and that
// the user did not give in `earlier` either. It goes into sections and players too. Any other value
// that `map` has, such as rules or a grid, stays whole.
void fill_settings(Value& map, const Value& base, const Value& earlier, const Schema& schema);

struct SettingChange {
  std::string path;
  std::string from;
  std::string to;
};

// A key that `stored` lacks counts as changed only if the user has given it.
std::vector<SettingChange> changed_settings(const Value& stored, const Value& resolved,
                                            const GivenKeys& given);

}  // namespace gipfel
