#include "base/limits.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "base/text.h"

namespace gipfel {
namespace {

// A cgroup without a limit holds `max`, -1 or a huge number.
void tighten(CgroupLimits& limits, const Path& folder) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  if (quota > 0 && period > 0)
    limits.cores = static_cast<int>(std::min<double>(limits.cores, std::ceil(quota / period)));
  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    if (double bytes = 0; std::ifstream(folder / name) >> bytes)
      limits.bytes = std::min(limits.bytes, bytes);
  }
}

}  // namespace

CgroupLimits cgroup_limits(const Path& root) {
  CgroupLimits limits;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is `number:controllers:group`. Version 2 names no controllers.
  for (std::string line; std::getline(groups, line);) {
    const auto fields = split(line, ':');
    if (fields.size() < 3) continue;
    Path folder = root / "sys/fs/cgroup" / fields[1];
    tighten(limits, folder);
    for (const Path& name :
         Path(line.substr(fields[0].size() + fields[1].size() + 2)).relative_path())
      tighten(limits, folder /= name);
  }
  return limits;
}

double usable_megabytes() {
  const double bytes =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  return std::min(bytes, cgroup_limits().bytes) / 1e6;
}

}  // namespace gipfel
