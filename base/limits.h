#pragma once

#include <climits>
#include <cmath>

#include "base/files.h"

namespace gipfel {

// What a container or a Slurm job allows this process.
struct CgroupLimits {
  int cores = INT_MAX;  // the CPU quota, rounded up
  double bytes = INFINITY;
};

// The tightest of its groups and their parents, in cgroup version 1 or 2.
CgroupLimits cgroup_limits(const Path& root = "/");

// The machine's memory, or that limit.
double usable_megabytes();

}  // namespace gipfel
