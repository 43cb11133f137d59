#pragma once

#include <span>
#include <string_view>

#include "cohort/phenotype.hpp"
#include "io/subjects/join.hpp"

namespace episweep {

// Genotypes on X and Y reveal sex, so a trait that differs by sex shows false interactions between them.
// Throws an InputError unless a covariate is named for sex or the `subjects` are of one sex. `variant` is on
// such a chromosome.
void require_sex_adjustment(std::string_view variant, const Join& join, const Phenotype& phenotype,
                            std::span<const int> subjects);

}  // namespace episweep
