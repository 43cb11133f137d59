#pragma once

#include <memory>

#include "mpi/network.hpp"

namespace episweep {

struct Launch {
  std::unique_ptr<Network> network;  // none in a process that runs alone
  int threads = 0;                   // this rank's share of its machine; 0 without a launcher
};

// Joins the other ranks if mpirun has started any. Call it before any thread starts.
// Throws an InputError if this installation then lacks MPI.
Launch join_launch();

// The tasks of srun do not find each other. Throws an InputError in all but the first, unless mpirun started
// them.
void require_first_slurm_task(const Launch& launch);

}  // namespace episweep
