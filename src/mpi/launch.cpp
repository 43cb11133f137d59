#include "mpi/launch.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "episweep/error.hpp"
#include "mpi/node_share.hpp"

namespace episweep {
namespace {

namespace fs = std::filesystem;

struct LauncherVariables {
  const char* detected_by;
  const char* size;
  const char* local_rank;
  const char* local_size;
};

// Open MPI, and MPICH's Hydra. srun may set PMI_SIZE too, so that does not identify Hydra.
constexpr auto kLaunchers =
    std::to_array<LauncherVariables>({{"OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_SIZE",
                                       "OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE"},
                                      {"MPI_LOCALNRANKS", "PMI_SIZE", "MPI_LOCALRANKID", "MPI_LOCALNRANKS"}});

// A variable that is unset or empty has its least value.
int number_in(const char* variable, int least) {
  const char* text = std::getenv(variable);
  if (text == nullptr || *text == '\0') return least;
  const char* end = text + std::strlen(text);
  int number = 0;
  if (const auto read = std::from_chars(text, end, number);
      read.ec != std::errc() || read.ptr != end || number < least) {
    throw InputError(fmt::format(
        "The environment variable {} cannot be '{}'. Unset it, or leave it to mpirun.", variable, text));
  }
  return number;
}

std::unique_ptr<Network> load_network() {
  const fs::path program_directory = fs::read_symlink("/proc/self/exe").parent_path();
  fs::path plugin = program_directory / EPISWEEP_MPI_PLUGIN;  // in a build tree
  if (!fs::exists(plugin)) plugin = program_directory / EPISWEEP_LIBRARIES_FROM_PROGRAM / EPISWEEP_MPI_PLUGIN;
  // Open MPI's own plug-ins may look for its symbols among the global ones.
  void* library = dlopen(plugin.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* entry = library != nullptr ? dlsym(library, "episweep_join_mpi") : nullptr;
  if (entry == nullptr) {
    throw InputError(
        fmt::format("This episweep cannot use MPI: {}. Build it with this machine's MPI, or divide the "
                    "job with `shard`.",
                    dlerror()));
  }
  return std::unique_ptr<Network>(reinterpret_cast<decltype(&episweep_join_mpi)>(entry)());
}

}  // namespace

Launch join_launch() {
  const auto launcher = std::ranges::find_if(
      kLaunchers, [](const LauncherVariables& variables) { return number_in(variables.detected_by, 0) > 0; });
  if (launcher == kLaunchers.end()) return {};
  // First, because a CUDA-aware MPI may start CUDA.
  const int threads = claim_share({number_in(launcher->local_rank, 0), number_in(launcher->local_size, 1)});
  const int rank_count = number_in(launcher->size, 1);
  if (rank_count == 1) return {nullptr, threads};
  std::unique_ptr<Network> network = load_network();
  // Under another MPI's launcher, each process is rank 0 of its own world, and would run the whole job.
  if (network->size() != rank_count) {
    throw InputError(
        fmt::format("The launcher started {} ranks, but MPI connects only {}. Use the mpirun of the MPI that "
                    "episweep was built "
                    "with, or divide the job with `shard`.",
                    rank_count, network->size()));
  }
  return {std::move(network), threads};
}

void require_first_slurm_task(const Launch& launch) {
  const int task = number_in("SLURM_PROCID", 0);
  if (launch.threads > 0 || task == 0 || number_in("SLURM_STEP_NUM_TASKS", 0) < 2) return;
  throw InputError(fmt::format(
      "Task {} of srun would repeat the whole job of task 0. Use srun --ntasks=1, mpirun, or a `shard` and "
      "an "
      "`out` for each task. If the tasks run different jobs, start each with env -u SLURM_PROCID.",
      task));
}

}  // namespace episweep
