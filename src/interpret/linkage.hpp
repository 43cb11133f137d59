#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "cohort/variable.hpp"
#include "search/combination.hpp"

namespace episweep {

// Linkage disequilibrium among the variants of some combinations.
class Linkage {
 public:
  Linkage(std::span<const Variable> variables, std::span<const Combination> combinations);

  // The squared correlation of the allele counts. None for a factor, for levels that are not the genotypes of
  // two alleles, and where a variant is constant among the subjects typed for both.
  std::optional<double> r2(int first, int second) const;

  // For each combination, the index of the first one that it is a proxy of and that leads a group, or its
  // own.
  std::vector<int> group_leaders(std::span<const Combination> combinations) const;

 private:
  // The subjects with 0, 1 and 2 copies of an allele, as bits.
  using Carriers = std::array<std::vector<std::uint64_t>, 3>;

  static std::optional<Carriers> carriers_of(const Variable& variable);
  bool pairs_off(const Combination& first, Combination second, int from) const;

  std::map<int, std::optional<Carriers>> carriers_;
};

}  // namespace episweep
