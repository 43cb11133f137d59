#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "cohort/variable.hpp"
#include "episweep/details.hpp"
#include "interpret/sorted_trait.hpp"

namespace episweep {

inline constexpr int kMaxTestedCells = 256;

// The subjects typed for all the variables, by cell. The first variable varies fastest.
Partition cells_of(const SortedTrait& trait, std::span<const Variable* const> variables);

// All cells of the variables' `table` against all lower-order terms, which for one variable is the test of
// its own effect. The p-value is adjusted for `searched` combinations. None for a table of more than
// kMaxTestedCells.
std::optional<RatioTest> test_highest_order(const SortedTrait& trait, const Partition& table,
                                            std::span<const Variable* const> variables,
                                            std::uint64_t searched);

// The same test where its p-value can be trusted: on the normal scores of a quantitative trait, and for the
// others without thin cells.
std::optional<RatioTest> test_cautiously(const SortedTrait& trait, const Partition& table,
                                         std::span<const Variable* const> variables, std::uint64_t searched);

}  // namespace episweep
