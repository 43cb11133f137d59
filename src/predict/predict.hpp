#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "config/key.hpp"
#include "episweep/config.hpp"

namespace episweep {

struct PredictRequest {
  Config config = [] {
    Config defaults;
    defaults.out = "episweep-prediction";
    return defaults;
  }();
  std::vector<std::string> model;
};

// The keys of `episweep predict`, bound to the members of `request`.
Keys predict_keys(PredictRequest& request);

// Applies a stored model to another cohort, writes the files, and returns a summary for a person to read.
std::string predict(const std::filesystem::path& results_directory, const Settings& settings);

}  // namespace episweep
