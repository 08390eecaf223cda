#pragma once

#include "harness/cluster/link.h"

// These functions read what mpirun or srun has told this process.
namespace gipfel {

// Returns null unless this process is one of several ranks.
std::unique_ptr<Link> link_to_other_ranks();

// Returns a thread for each usable core, or fewer if other ranks share the machine.
int usual_rank_threads();

}  // namespace gipfel
