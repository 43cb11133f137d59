#pragma once

#include "episweep/config.hpp"
#include "episweep/error.hpp"
#include "episweep/results.hpp"

namespace episweep {

// Does what `episweep run` does: reads the genotypes, searches them and writes the files in `config.out`.
// It keeps a checkpoint there and resumes from one, but leaves signals and MPI to the calling program.
// Throws an InputError for bad files or settings, and for one `shard` of several. It logs through spdlog's
// default logger and records that logger in run.log, so nothing else in the process should log or run
// meanwhile.
Results run(const Config& config);

}  // namespace episweep
