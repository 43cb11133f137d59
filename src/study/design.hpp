#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "config/key.hpp"
#include "study/analysis.hpp"
#include "study/grid.hpp"

namespace episweep::study {

// The settings of `episweep study` that are also flags. docs/study.md describes each of them.
struct Options {
  int replicates = 100;
  std::uint64_t seed = 1;
  std::string title = "Simulation study";
  std::vector<std::string> pool;
  std::string baseline;
  int threads = 0;
  std::filesystem::path out;
  bool force = false;
};

Keys option_keys(Options& options);

// Every analysis is applied to each replicate of each scenario of the grid.
struct Design {
  std::filesystem::path file;
  Options options;
  Grid grid;
  std::vector<Analysis> analyses;
  std::optional<std::size_t> baseline;  // index into `analyses`

  std::size_t data_sets() const { return grid.points.size() * options.replicates; }
  TraitKind trait() const { return grid.points.front().scenario.trait; }
  // The scenario with the seed of one replicate, numbered from 0.
  Scenario data_set(std::size_t point, int replicate) const;
};

// `flags` win over the file's options. Throws an InputError for a design that cannot be carried out.
Design read_design(const std::filesystem::path& file, const Settings& flags);

}  // namespace episweep::study
