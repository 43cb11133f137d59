#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fit/null_fit.hpp"

namespace episweep::test {

inline const std::vector<std::string> kFamilies = {"linear",    "logistic", "cox",
                                                   "lognormal", "weibull",  "loglogistic"};
inline const std::vector<std::string> kAftFamilies = {"lognormal", "weibull", "loglogistic"};

// Each family reads only the parts of a phenotype that it needs, so a survival one serves them all.
NullFit fit_family(const std::string& family, const Phenotype& phenotype);

Phenotype survival(std::vector<double> times, std::vector<std::uint8_t> events);

// Exponential times with a log hazard ratio of `effect` for "age", and a text covariate "site" of no effect.
Phenotype random_survival(int subjects, double effect = 0.5);

// Moves the subjects to a level of "site" of their own.
void give_level(Phenotype& phenotype, const std::string& level, const std::vector<int>& subjects);

}  // namespace episweep::test
