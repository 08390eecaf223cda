#pragma once

#include <span>

#include "arena/player_settings.h"
#include "base/json.h"

// The only code that knows what earlier releases stored in a run folder. Each file is brought up to
// date in memory as it is read, so a dry run, a refusal or a report changes nothing on disk. A run
// that resumes writes its files in the current version as it saves them. The state and the summary
// carry their own versions, so a kill between two files leaves a folder that still opens.
namespace gipfel {

inline constexpr int kRunFolderVersion = 2;
// The key under which a run's state holds its version.
inline constexpr auto kStateVersionKey = "folder_version";

// What a step may consult besides the state itself.
struct StateContext {
  const Path& folder;
  const std::string& kind;
  const Value& settings;  // resolved, in the current version
  std::span<const PlayerSettings> players;
};

// `config` is config.yaml, and `version` is the one in version.json.
void migrate_settings(Value& config, int version);
// `state` is state.json, or the counters in a training run's checkpoint. Its settings are migrated
// first, since the rest of it needs them.
Value settings_in_state(const Json& state, const Path& folder);
void migrate_state(Json& state, const StateContext& context);
void migrate_summary(Json& summary);

}  // namespace gipfel
