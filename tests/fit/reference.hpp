#pragma once

#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "cohort/phenotype.hpp"

namespace episweep::test {

using nlohmann::json;

// Written by scripts/reference-fits.R.
inline json read_reference() {
  return json::parse(std::ifstream(EPISWEEP_SOURCE_DIR "/tests/fit/reference.json"));
}

inline Covariate covariate_of(const std::string& name, const json& cells) {
  if (cells[0].is_number()) return {name, {}, cells.get<std::vector<double>>()};
  const auto levels = cells.get<std::set<std::string>>();
  Covariate covariate{name, {levels.begin(), levels.end()}, {}};
  for (const json& cell : cells) {
    covariate.values.push_back(std::distance(levels.begin(), levels.find(cell.get<std::string>())));
  }
  return covariate;
}

inline Phenotype phenotype_of(const json& cohort, const json& fit) {
  const auto read = [&](const char* role, auto& values) {
    if (fit["columns"].contains(role)) cohort[fit["columns"][role][0].get<std::string>()].get_to(values);
  };
  Phenotype phenotype;
  read("trait", phenotype.values);
  read("event", phenotype.is_case);
  read("entry", phenotype.entry);
  for (const auto& name : fit["covariates"].get<std::vector<std::string>>()) {
    phenotype.covariates.push_back(covariate_of(name, cohort[name]));
  }
  return phenotype;
}

}  // namespace episweep::test
