#pragma once

#include <string>
#include <vector>

#include "cohort/phenotype.hpp"
#include "cohort/string_list.hpp"
#include "cohort/variable.hpp"
#include "episweep/details.hpp"

namespace episweep {

// The subjects or variants that one step left out.
struct Dropped {
  std::string reason;  // reads on from "Dropped 5 of 90 variants"
  StringList names;
};

// The subjects that have a trait, and the columns to search, both in input order.
struct Cohort {
  std::vector<std::string> ids;
  Phenotype phenotype;
  std::vector<int> given_folds;   // from `fold_column`, numbered from 0 in ascending order; else empty
  std::string given_folds_place;  // their file and column, for messages
  std::vector<Variable> variables;
  std::vector<Locus> loci;    // of each variable, or none at all; position 0 is unknown
  std::vector<int> required;  // from `require`: ascending indices into `variables`, set by `prepare`

  std::vector<Dropped> dropped_subjects;  // in the order of the steps
  std::vector<Dropped> dropped_variants;

  // Settings as the data resolved them. The trait's column is `phenotype.name`.
  std::string case_label;  // the value of the cases or the events
  double geno = 1;         // set by `prepare`

  int subjects() const { return phenotype.subjects(); }
  // For survival, the events and the censored subjects.
  int cases() const { return phenotype.cases(); }
  int controls() const { return subjects() - cases(); }
};

}  // namespace episweep
