#pragma once

#include "harness/experiment.h"

namespace gipfel {

Kind suite_kind();

}  // namespace gipfel
