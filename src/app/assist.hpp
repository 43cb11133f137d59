#pragma once

#include <functional>

#include "episweep/config.hpp"
#include "mpi/network.hpp"

namespace episweep {

// The life of a rank other than 0: it reads the inputs, then carries out tasks until it is dismissed. Errors,
// those of `configure` too, go to rank 0, so that the user sees one message and one exit status.
void assist(Network& network, const std::function<Config()>& configure);

}  // namespace episweep
