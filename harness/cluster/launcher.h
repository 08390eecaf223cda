#pragma once

#include "harness/cluster/link.h"

// What mpirun or srun has told this process.
namespace gipfel {

// Null unless it is one of several ranks.
std::unique_ptr<Link> link_to_other_ranks();

// One for each core that it may use, or fewer if other ranks share the machine.
int usual_rank_threads();

}  // namespace gipfel
