#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "episweep/config.hpp"
#include "episweep/details.hpp"
#include "episweep/trait_kind.hpp"
#include "score/scores.hpp"

namespace episweep {

struct StoredVariant {
  std::string name;
  bool is_factor = false;
  std::vector<std::string> genotypes;
  int commonest = 0;
  std::vector<int> subjects;  // with each genotype, among those typed for the model
};

// What results.json holds of one model, as far as it takes to apply it.
struct StoredModel {
  Config settings;
  TraitKind trait_kind = TraitKind::two_class;
  std::vector<StoredVariant> variants;
  // Of each cell; the first variant varies fastest. One that held nobody is left out.
  std::vector<Side> sides;
  std::vector<Outcomes> cells = {};  // only `subjects`, `cases` and `mean`

  std::vector<std::string> names() const;
};

// The reported model with these variants, in any order, or without names the best one.
StoredModel read_stored_model(const std::filesystem::path& results_directory,
                              const std::vector<std::string>& names);

}  // namespace episweep
