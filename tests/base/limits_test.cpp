#include "base/limits.h"

#include "tests/support.h"

namespace gipfel {
namespace {

TEST(CgroupLimits, InVersionTwoAParentsHoldToo) {
  const TempFolder root;
  root.write("proc/self/cgroup", "0::/job/step:1\n");
  root.write("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
  root.write("sys/fs/cgroup/job/memory.max", "max\n");
  root.write("sys/fs/cgroup/job/step:1/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/job/step:1/memory.max", "4000000000\n");
  EXPECT_EQ(cgroup_limits(root / "").cores, 3);
  EXPECT_EQ(cgroup_limits(root / "").bytes, 4e9);
}

// A container sees its own group at the top, under the host's name for it.
TEST(CgroupLimits, InVersionOneEachControllerHasItsFolder) {
  const TempFolder root;
  root.write("proc/self/cgroup", "5:cpu,cpuacct:/docker/a\n4:memory:/docker/a\n0::/\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "2000000000\n");
  EXPECT_EQ(cgroup_limits(root / "").cores, 1);
  EXPECT_EQ(cgroup_limits(root / "").bytes, 2e9);
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cgroup_limits(root / "").cores, INT_MAX);
}

}  // namespace
}  // namespace gipfel
