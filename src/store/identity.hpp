#pragma once

#include <map>
#include <string>

#include "cohort/cohort.hpp"
#include "cohort/folds.hpp"
#include "episweep/config.hpp"

namespace episweep {

using InputHashes = std::map<std::string, std::string>;  // by part, such as "genotypes"

// What makes a job the same job, wherever and however it runs.
struct JobIdentity {
  Config config;  // with every default resolved
  InputHashes inputs;
};

// Hashes what was read and kept, not the files, which may be far larger and may be compressed anew.
InputHashes hash_inputs(const Cohort& cohort, const Folds& folds);

// Names the keys that differ and the first input that does, such as "`seed` (1, not 2)". Empty for the same
// job.
std::string differences(const JobIdentity& found, const JobIdentity& expected);

// 32 hexadecimal digits. Keys at their defaults are left out, so a release that adds one does not change it.
std::string fingerprint(const JobIdentity& identity);

}  // namespace episweep
