#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cohort/cohort.hpp"
#include "io/variants/site.hpp"

namespace episweep {

// Gathers the searched variables in input order.
class VariableList {
 public:
  // A factor goes where `place_factor` puts it, or else after the variants.
  explicit VariableList(std::vector<Variable> factors) : unplaced_(std::move(factors)) {}

  void add(Variable variable);
  // See `make_variant`.
  void add(Site site, std::span<std::uint8_t> copies);
  void place_factor(std::string_view name);

  // Leaves one variable per site, and gives each its own name.
  void move_into(Cohort& cohort) &&;

 private:
  void drop_rarer_alleles(Cohort& cohort) const;

  std::vector<Variable> unplaced_;
  std::vector<Variable> variables_;
  std::vector<Locus> loci_;
  std::vector<int> minor_counts_;
};

}  // namespace episweep
