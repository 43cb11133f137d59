#pragma once

#include <filesystem>

namespace episweep {

// `cpus`, or fewer if a cgroup of this process grants the time of fewer. /proc and /sys are under `root`.
int within_cpu_quota(int cpus, const std::filesystem::path& root = "/");

}  // namespace episweep
