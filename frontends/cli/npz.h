#pragma once

#include "base/files.h"

namespace gipfel {

// Writes all the shards' samples as NumPy's .npz, in bounded memory. Returns how many there are.
size_t write_npz(const Path& path, const std::vector<Path>& shards, double td_lambda);

}  // namespace gipfel
