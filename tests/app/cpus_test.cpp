#include <sched.h>

#include "app/program.hpp"
#include "engine/cpu_quota.hpp"
#include "engine/limits.hpp"

namespace episweep::test {
namespace {

class Cpus : public Program {
 protected:
  void write(const std::filesystem::path& name, std::string_view content) const {
    std::filesystem::create_directories(dir.path() / name.parent_path());
    dir.write(name.string(), content);
  }

  int of_64() const { return within_cpu_quota(64, dir.path()); }
};

TEST_F(Cpus, TheTightestQuotaOfVersion2Holds) {
  EXPECT_EQ(of_64(), 64);
  write("proc/self/cgroup", "0::/slice/job:7/step\n");
  write("sys/fs/cgroup/slice/job:7/step/cpu.max", "max 100000\n");
  write("sys/fs/cgroup/other/cpu.max", "100000 100000\n");
  EXPECT_EQ(of_64(), 64);
  write("sys/fs/cgroup/slice/cpu.max", "9000000 100000\n");
  EXPECT_EQ(of_64(), 64);
  write("sys/fs/cgroup/slice/job:7/cpu.max", "125000 50000\n");
  EXPECT_EQ(of_64(), 3);
  write("sys/fs/cgroup/cpu.max", "1000 100000\n");
  EXPECT_EQ(of_64(), 1);
}

TEST_F(Cpus, Version1FollowsTheCpuControllerAlone) {
  write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc\n0::/\n");
  const auto limit = [&](const std::string& group, std::string_view quota) {
    write("sys/fs/cgroup/cpu" + group + "/cpu.cfs_quota_us", quota);
    write("sys/fs/cgroup/cpu" + group + "/cpu.cfs_period_us", "100000\n");
  };
  limit("/other", "100000\n");
  limit("", "-1\n");
  EXPECT_EQ(of_64(), 64);
  limit("", "800000\n");  // as a container sees its own group
  EXPECT_EQ(of_64(), 8);
  limit("/docker/abc", "400000\n");
  EXPECT_EQ(of_64(), 4);
}

TEST_F(Cpus, ThreadsFollowTheAffinity) {
  simulate("data");
  launcher = {"taskset", "--cpu-list", std::to_string(sched_getcpu())};
  EXPECT_THAT(succeed({"run", "--bfile=data", "--backend=cpu"}).err, testing::HasSubstr(", 1 thread)"));
}

TEST_F(Cpus, OpenMpisDefaultBindingIsUndoneButNotAChosenOne) {
  simulate("data");
  const auto threads_with = [&](const Arguments& variables) {
    launcher = Arguments{"taskset",
                         "--cpu-list",
                         std::to_string(sched_getcpu()),
                         "env",
                         "OMPI_COMM_WORLD_SIZE=1",
                         "OMPI_MCA_orte_bound_at_launch=1"} +
               variables;
    succeed({"run", "--bfile=data", "--force"});
    return results()["config"]["threads"];
  };
  EXPECT_EQ(threads_with({}), thread_count({}));
  EXPECT_EQ(threads_with({"OMPI_COMM_WORLD_LOCAL_SIZE=2"}), (thread_count({}) + 1) / 2);
  EXPECT_EQ(threads_with({"PRTE_LAUNCHED=1", "PRTE_MCA_hwloc_default_binding_policy=core"}), 1);
  EXPECT_EQ(threads_with({"OMPI_MCA_hwloc_base_binding_policy=core"}), 1);
  EXPECT_EQ(threads_with({"OMPI_MCA_rmaps_base_mapping_policy=slot:PE=1"}), 1);
}

TEST_F(Cpus, AnEmptyRankCountIsNoneAndAWrongOneIsNamed) {
  simulate("data");
  launcher = {"env", "OMPI_COMM_WORLD_SIZE="};
  succeed({"run", "--bfile=data"});
  launcher = {"env", "OMPI_COMM_WORLD_SIZE=two"};
  expect_refusal({"run", "--bfile=data"}, {"OMPI_COMM_WORLD_SIZE cannot be 'two'"});
}

}  // namespace
}  // namespace episweep::test
