#pragma once

#include <optional>
#include <vector>

#include "episweep/details.hpp"
#include "interpret/sorted_trait.hpp"
#include "score/scores.hpp"

namespace episweep {

std::vector<Outcomes> outcomes_by_cell(const SortedTrait& trait, const Partition& partition);

// Cell 0 holds the subjects at low risk, and cell 1 those at high risk. `side_of(subject)` gives a Side.
template <typename SideOf>
Partition risk_groups(const SortedTrait& trait, SideOf side_of) {
  return trait.partition(2, [&](int subject) {
    const Side side = side_of(subject);
    return side == Side::left_out ? kNoCell : static_cast<int>(side == Side::high);
  });
}

// The same for the subjects in a table, by the labels of its cells.
Partition risk_groups(Partition table, const std::vector<Cell>& cells);

// Sets the odds ratio of each cell of a case/control table, from its completed counts if it has them.
void add_odds_ratios(std::vector<Cell>& cells);

}  // namespace episweep
