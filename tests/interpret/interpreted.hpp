#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cohort/cohort.hpp"
#include "episweep/config.hpp"
#include "episweep/results.hpp"

namespace episweep::test {

// From copies of allele G; 3 is a missing call.
Variable snp(std::string name, const std::vector<std::uint8_t>& copies);

// Searches the cohort with the default method of its trait, and interprets the results.
Results interpreted(Cohort cohort, Config config);

ModelDetails details_of(const Results& results, const std::vector<std::string>& variants);

// Adds subjects to a case/control study of two variants.
class PairStudy {
 public:
  void add(int first, int second, int cases, int controls);
  ModelDetails details(int em_iterations = 0) const;

 private:
  std::vector<std::uint8_t> first_;
  std::vector<std::uint8_t> second_;
  std::vector<std::uint8_t> is_case_;
};

}  // namespace episweep::test
