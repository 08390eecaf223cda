#include "arena/provenance.h"

#include <fmt/format.h>

#include "arena/signature.h"

namespace gipfel {

Provenance Provenance::current(bool searches) {
  if (!searches) return {};
  static const uint64_t signature = search_signature();
  return {signature};
}

void Provenance::update(const Provenance& now, const std::string& when) {
  if (search != 0 && now.search != 0 && search != now.search)
    warnings.push_back(fmt::format(
        "Gipfel's search changed {}, so this run mixes games of the old and the new search", when));
  search = now.search;
}

}  // namespace gipfel
