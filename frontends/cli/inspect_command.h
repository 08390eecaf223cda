#pragma once

#include <ostream>
#include <string>

namespace gipfel {

// Describes a model, a checkpoint, a shard, a folder of shards or a run folder.
void inspect_command(const std::string& name, bool as_json, std::ostream& output);

}  // namespace gipfel
