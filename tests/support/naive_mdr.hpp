#pragma once

#include <vector>

#include "support/random_study.hpp"

// docs/methods.md, written as plainly as possible and sharing no code with the engine.
namespace episweep::test::naive {

// A subject's label: 1 high, 0 low, -1 untyped.
using Labels = std::vector<int>;
using Subjects = std::vector<int>;

Subjects everyone(const RandomStudy& study);
Subjects training_subjects(const RandomStudy& study, int split);

Labels label(const RandomStudy& study, const std::vector<int>& variables, const Subjects& training);
double score(const RandomStudy& study, const Labels& labels, const Subjects& subjects);

std::vector<std::vector<int>> combinations(int variables, int order);

}  // namespace episweep::test::naive
