#pragma once

#include "base/files.h"

namespace gipfel {

// share/gipfel, beside the folder of the program or library that holds this code.
Path resource_folder();

// How the user starts the program, for advice that they can paste.
std::string program_command();

}  // namespace gipfel
