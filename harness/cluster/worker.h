#pragma once

#include "harness/cluster/link.h"

namespace gipfel {

// Plays what rank 0 sends, on the threads of the current TBB arena, until it says to quit. It reads
// and writes no file. Whatever goes wrong is for rank 0 to report.
void run_worker(Link& link);

}  // namespace gipfel
