#pragma once

#include <span>

#include "base/files.h"
#include "core/records/record.h"

namespace gipfel {

// Writes recorded games as the shards of `folder`, which must have none yet. Each turn becomes a
// sample, whose policy is that turn and whose value is the game's outcome. If it throws an Error
// about a game, it has written nothing.
void write_record_shards(std::span<const Record> records, const Path& folder);

}  // namespace gipfel
