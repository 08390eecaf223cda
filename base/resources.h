#pragma once

#include "base/files.h"

namespace gipfel {

// Returns share/gipfel, beside the folder of the program or library that holds this code.
Path resource_folder();

// Returns the command that starts this program, for advice that the user can paste.
std::string program_command();

}  // namespace gipfel
