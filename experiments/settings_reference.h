#pragma once

#include <string>

namespace gipfel {

// docs/settings.md, from the declarations.
std::string settings_reference();

}  // namespace gipfel
