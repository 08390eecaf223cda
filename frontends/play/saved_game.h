#pragma once

#include <optional>

#include "base/files.h"
#include "core/records/record.h"

namespace gipfel {

inline constexpr uint64_t kMaxSavedGameBytes = 4 << 20;

// Returns the unfinished game at `path`, or nothing if no file is there. Any other file is an
// Error, since playing would overwrite it.
std::optional<Record> load_saved_game(const Path& path);

}  // namespace gipfel
