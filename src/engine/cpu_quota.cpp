#include "engine/cpu_quota.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>

namespace episweep {
namespace {

namespace fs = std::filesystem;

// No limit is "max" in version 2 and -1 in version 1. A part of a CPU counts as one.
int within_quota_of(const fs::path& group, int cpus) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return cpus;
  return static_cast<int>(std::min<std::int64_t>(cpus, (quota + period - 1) / period));
}

}  // namespace

int within_cpu_quota(int cpus, const fs::path& root) {
  std::ifstream memberships(root / "proc/self/cgroup");
  // Each line is ID:CONTROLLERS:PATH, without controllers for version 2.
  for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                          std::getline(memberships, controllers, ':') &&
                                          std::getline(memberships, path);) {
    if (!controllers.empty() && !(',' + controllers + ',').contains(",cpu,")) continue;
    // Every ancestor's limit holds too. A container may see only its own group, mounted as the topmost.
    fs::path group = root / "sys/fs/cgroup" / controllers;
    // Version 1 is mounted under its controllers' joint name, under cpu, or under both.
    if (std::error_code error; !fs::exists(group, error)) group.replace_filename("cpu");
    cpus = within_quota_of(group, cpus);
    for (const fs::path& child : fs::path(path).relative_path()) cpus = within_quota_of(group /= child, cpus);
  }
  return cpus;
}

}  // namespace episweep
