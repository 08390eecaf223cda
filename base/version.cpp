#include "base/version.h"

namespace gipfel {

std::string_view program_version() { return GIPFEL_VERSION; }

}  // namespace gipfel
