#include "mpi/node_share.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <regex>
#include <sstream>

#include "config/letter_case.hpp"
#include "engine/cpu_quota.hpp"
#include "engine/limits.hpp"

namespace episweep {
namespace {

constexpr const char* kVisibleGpus = "CUDA_VISIBLE_DEVICES";

bool is_set(const char* variable) { return std::getenv(variable) != nullptr; }

// Open MPI 5 passes no binding option to its ranks. On the first node, their parent is mpirun itself.
bool has_binding_argument() {
  const std::regex binding_option("--?(bind-to|cpu-set|cpu-list|rankfile).*|(.*:)?(pe=|pe-list=|rankfile:).*",
                                  std::regex::icase);
  constexpr std::size_t kMaxOptionSize = 200;  // std::regex recurses for each character
  std::ifstream arguments("/proc/" + std::to_string(getppid()) + "/cmdline");
  for (std::string argument; std::getline(arguments, argument, '\0');) {
    if (std::regex_match(argument.substr(0, kMaxOptionSize), binding_option)) return true;
  }
  return false;
}

// Open MPI 4 hands its options to the ranks in these variables.
bool user_chose_binding() {
  if (is_set("PRTE_LAUNCHED"))
    return is_set("PRTE_MCA_hwloc_default_binding_policy") || has_binding_argument();
  const char* mapping = std::getenv("OMPI_MCA_rmaps_base_mapping_policy");
  return (mapping != nullptr && lower_case(mapping).contains("pe=")) ||
         std::ranges::any_of(std::array{"OMPI_MCA_hwloc_base_binding_policy", "OMPI_MCA_hwloc_base_cpu_set",
                                        "OMPI_MCA_hwloc_base_cpu_list", "OMPI_MCA_rmaps_rank_file_path",
                                        "OMPI_MCA_orte_rankfile"},
                             is_set);
}

// By default Open MPI binds each of two ranks to a single core, however many there are.
void adopt_launchers_cpus() {
  std::array<cpu_set_t, 8> cpus{};  // one set holds only 1,024
  if (sched_getaffinity(getppid(), sizeof cpus, cpus.data()) == 0)
    sched_setaffinity(0, sizeof cpus, cpus.data());
}

int claim_cpus(const NodePlace& place) {
  const bool is_bound = is_set("OMPI_MCA_orte_bound_at_launch") || is_set("PRTE_LAUNCHED");
  if (is_bound && user_chose_binding()) {
    // Its CPUs may be its own or, as with a socket, shared.
    const int of_node = within_cpu_quota(static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)));
    return std::min(thread_count({}), place.share_of_cpus(of_node));
  }
  if (is_bound) adopt_launchers_cpus();
  return place.share_of_cpus(thread_count({}));
}

// Asking CUDA would start it.
std::vector<std::string> visible_gpus() {
  std::vector<std::string> gpus;
  if (const char* list = std::getenv(kVisibleGpus)) {
    std::istringstream items(list);
    for (std::string gpu; std::getline(items, gpu, ',');) gpus.push_back(gpu);
    return gpus;
  }
  // A container may have only /dev/nvidia5, which CUDA then numbers 0.
  constexpr int kMinorNumbers = 255;
  for (int minor = 0; minor < kMinorNumbers; ++minor) {
    if (std::filesystem::exists("/dev/nvidia" + std::to_string(minor)))
      gpus.push_back(std::to_string(gpus.size()));
  }
  return gpus;
}

}  // namespace

int NodePlace::share_of_cpus(int cpus) const { return std::max(1, (cpus + count - 1 - index) / count); }

std::string NodePlace::share_of_gpus(const std::vector<std::string>& gpus) const {
  std::string share = gpus[index % gpus.size()];
  for (std::size_t next = index + count; next < gpus.size(); next += count) share += ',' + gpus[next];
  return share;
}

int claim_share(const NodePlace& place) {
  if (const auto gpus = visible_gpus(); !gpus.empty())
    setenv(kVisibleGpus, place.share_of_gpus(gpus).c_str(), 1);
  return claim_cpus(place);
}

}  // namespace episweep
