#pragma once

#include <string_view>

namespace gipfel {

std::string_view program_version();

}  // namespace gipfel
