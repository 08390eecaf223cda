#pragma once

#include <climits>
#include <cmath>

#include "base/files.h"

namespace gipfel {

// These are the limits that a container or a Slurm job sets on this process.
struct CgroupLimits {
  int cores = INT_MAX;  // the CPU quota, rounded up
  double bytes = INFINITY;
};

// Returns the tightest limits of the process's groups and their parents, in cgroup version 1 or 2.
CgroupLimits cgroup_limits(const Path& root = "/");

// Returns the machine's memory, or the cgroup's limit if that is lower.
double usable_megabytes();

}  // namespace gipfel
