#pragma once

#include <string>
#include <vector>

#include "episweep/config.hpp"
#include "io/text/text_column.hpp"

namespace episweep {

// The IDs in one file. They are text, so 007 is not 7.
struct Ids {
  const TextColumn& individuals;
  const TextColumn* families = nullptr;

  int size() const { return individuals.size(); }
};

// Refuses an empty or repeated ID. True if it takes the families to tell the subjects apart.
bool require_distinct(const Ids& ids);

// Refuses the same. IDs are prefixed with their family only where that is needed, so that a
// study has the same IDs, and thus the same folds, in formats with and without families.
std::vector<std::string> distinct_ids(const Ids& ids);

inline constexpr int kAbsent = -1;

// For each subject, its row in `other` or kAbsent. Uses the first of these that matches anyone: FID with IID,
// IID alone, and FID_IID, which is how PLINK names the samples of a VCF.
// Refuses IDs that nearly match, such as 901 and 0901, as their subjects would be dropped or kept by mistake.
std::vector<int> match_ids(const Ids& subjects, const Ids& other, const Config& config);

// `rows` is what `match_ids` found in the list.
void warn_of_unmatched(const Ids& list, const std::vector<int>& rows);

// For messages: some IDs from each side.
std::string describe_no_overlap(const Ids& subjects, const Ids& other);

}  // namespace episweep
