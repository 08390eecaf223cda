#include "arena/provenance.h"

#include "arena/signature.h"
#include "base/checksum.h"
#include "models/default_model.h"
#include "models/network/safetensors.h"

namespace gipfel {

Provenance Provenance::current(bool searches, bool uses_shipped_model) {
  Provenance now;
  if (searches) {
    static const uint64_t signature = search_signature();
    now.search = signature;
  }
  if (uses_shipped_model)
    now.shipped_model = crc32c(read_file(default_model_path(), kMaxTensorFileBytes));
  return now;
}

void Provenance::update(const Provenance& now, const std::string& when) {
  const auto compare = [&](const char* part, uint64_t before, uint64_t after) {
    if (before != 0 && after != 0 && before != after)
      warnings.push_back(fmt::format("Gipfel's {} changed {}, so this run mixes both", part, when));
  };
  compare("search", search, now.search);
  compare("shipped model", shipped_model, now.shipped_model);
  search = now.search;
  shipped_model = now.shipped_model;
}

}  // namespace gipfel
