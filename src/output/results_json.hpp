#pragma once

#include <filesystem>
#include <string>

#include "episweep/config.hpp"
#include "episweep/results.hpp"
#include "output/provenance.hpp"

namespace episweep {

inline constexpr int kResultsFormat = 1;

// The text of results.json, as docs/output.md describes it.
std::string results_json(const Results& results, Config config, const std::string& fingerprint,
                         const Provenance& provenance = {});

// The fingerprint in a results.json; empty if the file is absent or is something else.
std::string stored_fingerprint(const std::filesystem::path& file);

}  // namespace episweep
