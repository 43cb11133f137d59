#pragma once

#include <string>
#include <vector>

namespace episweep {

// A rank's place among those on its machine.
struct NodePlace {
  int index;  // from 0
  int count;

  // At least one.
  int share_of_cpus(int cpus) const;
  // As a value of CUDA_VISIBLE_DEVICES. Ranks share GPUs only if they outnumber them.
  std::string share_of_gpus(const std::vector<std::string>& gpus) const;
};

// Narrows this process's GPUs to its share, which must happen before CUDA starts, and returns its threads.
int claim_share(const NodePlace& place);

}  // namespace episweep
