#pragma once

#include "harness/experiment.h"

namespace gipfel {

Kind tune_kind();

}  // namespace gipfel
