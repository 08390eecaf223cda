#pragma once

#include "runs/experiment.h"

namespace gipfel {

Kind tune_kind();

}  // namespace gipfel
