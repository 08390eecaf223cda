#pragma once

#include <istream>
#include <ostream>

#include "base/files.h"

namespace gipfel {

struct EngineModels {
  Path chosen;    // This model must load, unless the path is empty.
  Path fallback;  // This model plays while none is chosen, if its file exists.
};

// Speaks UGI until `quit` or the end of the input. This thread reads; a second one carries out the
// commands and does all the writing. Only a model that fails to load at the start is an Error.
void run_engine(const EngineModels& models, std::istream& input, std::ostream& output);

}  // namespace gipfel
