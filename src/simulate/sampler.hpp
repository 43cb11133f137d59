#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "simulate/scenario.hpp"

namespace episweep {

inline constexpr std::uint8_t kMissingCall = 3;

// Draws the genotypes of a scenario. Each depends only on the scenario and its own position, so they can be
// asked for in any order and need not be stored.
class Sampler {
 public:
  static constexpr int kGroup = 4;  // subjects per random block, and per byte of a .bed
  using Calls = std::array<std::uint8_t, kGroup>;

  explicit Sampler(Scenario scenario);

  // The variant of each locus of the penetrance table, ascending.
  const std::vector<int>& causal_variants() const { return causal_variants_; }
  int groups() const { return (scenario_.subjects() + kGroup - 1) / kGroup; }
  // Minor-allele counts, or kMissingCall, of the subjects from kGroup * group on.
  Calls calls(int variant, int group) const;

 private:
  void draw_causal_genotypes();
  Calls unlinked_calls(int variant, int group) const;
  Calls linked_calls(int variant, int group) const;
  std::array<double, kGroup> block_ranks(int block, int haplotype, int group) const;

  Scenario scenario_;
  std::vector<double> noise_maf_;  // [variant]
  std::vector<int> causal_variants_;
  std::vector<std::vector<Calls>> causal_calls_;  // [locus][group]
};

}  // namespace episweep
