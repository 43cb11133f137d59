#include "simulate/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "simulate/population.hpp"
#include "simulate/random.hpp"

namespace episweep {
namespace {

// Running sums of P(cell | class); the last is exactly 1.
std::vector<double> cumulative_given_class(const Scenario& scenario, bool is_case) {
  std::vector<double> sums = population_shares(scenario, is_case);
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  const double total = sums.back();
  for (double& sum : sums) sum /= total;
  return sums;
}

}  // namespace

Sampler::Sampler(Scenario scenario)
    : scenario_(std::move(scenario)), causal_variants_(scenario_.causal_variants()) {
  const double lowest = scenario_.noise_maf.front();
  const double width = scenario_.noise_maf.back() - lowest;
  noise_maf_.reserve(scenario_.variants);
  for (int variant = 0; variant < scenario_.variants; ++variant) {
    noise_maf_.push_back(lowest + width * uniforms(scenario_.seed, Stream::frequency, variant, 0)[0]);
  }
  if (!causal_variants_.empty()) draw_causal_genotypes();
}

void Sampler::draw_causal_genotypes() {
  const std::vector<double> of_cases = cumulative_given_class(scenario_, true);
  const std::vector<double> of_controls = cumulative_given_class(scenario_, false);
  causal_calls_.assign(causal_variants_.size(), std::vector<Calls>(groups()));
  for (int group = 0; group < groups(); ++group) {
    const auto draws = uniforms(scenario_.seed, Stream::causal, 0, group);
    for (int i = 0; i < kGroup; ++i) {
      const std::vector<double>& sums = scenario_.is_case(kGroup * group + i) ? of_cases : of_controls;
      auto digits = std::ranges::upper_bound(sums, draws[i]) - sums.begin();
      for (auto locus = causal_calls_.rbegin(); locus != causal_calls_.rend(); ++locus, digits /= 3) {
        (*locus)[group][i] = static_cast<std::uint8_t>(digits % 3);
      }
    }
  }
}

Sampler::Calls Sampler::unlinked_calls(int variant, int group) const {
  const std::array<double, 3> frequency = hardy_weinberg(noise_maf_[variant]);
  const auto draws = uniforms(scenario_.seed, Stream::noise, variant, group);
  Calls calls{};
  for (int i = 0; i < kGroup; ++i)
    calls[i] = int{draws[i] >= frequency[0]} + int{draws[i] >= 1 - frequency[2]};
  return calls;
}

// A causal variant's alleles are drawn first, so its block's ranks are drawn given them.
std::array<double, Sampler::kGroup> Sampler::block_ranks(int block, int haplotype, int group) const {
  auto ranks = uniforms(scenario_.seed, Stream::block, 2 * block + haplotype, group);
  const auto locus = std::ranges::find(causal_variants_, block,
                                       [&](int variant) { return variant / scenario_.linkage_block; });
  if (locus == causal_variants_.end()) return ranks;
  const Calls& causal = causal_calls_[locus - causal_variants_.begin()][group];
  const auto copies = uniforms(scenario_.seed, Stream::copying, 2 * *locus + haplotype, group);
  const auto phases = uniforms(scenario_.seed, Stream::phase, block, group);
  const double maf = scenario_.causal_maf;
  for (int i = 0; i < kGroup; ++i) {
    if (copies[i] >= std::sqrt(scenario_.linkage)) continue;
    const bool is_minor = causal[i] == 2 || (causal[i] == 1 && int{phases[i] < 0.5} == haplotype);
    ranks[i] = is_minor ? ranks[i] * maf : maf + ranks[i] * (1 - maf);
  }
  return ranks;
}

// A haplotype has the minor allele where a uniform rank is below the MAF. Each variant takes its block's rank
// or one of its own, which keeps every MAF; two variants share a rank with the chance `linkage`.
Sampler::Calls Sampler::linked_calls(int variant, int group) const {
  const double copying = std::sqrt(scenario_.linkage);
  const double maf = noise_maf_[variant];
  Calls calls{};
  for (int haplotype = 0; haplotype < 2; ++haplotype) {
    const auto ranks = block_ranks(variant / scenario_.linkage_block, haplotype, group);
    const auto draws = uniforms(scenario_.seed, Stream::copying, 2 * variant + haplotype, group);
    for (int i = 0; i < kGroup; ++i) {
      calls[i] += draws[i] < copying ? int{ranks[i] < maf} : int{1 - draws[i] < maf * (1 - copying)};
    }
  }
  return calls;
}

Sampler::Calls Sampler::calls(int variant, int group) const {
  const auto locus = std::ranges::find(causal_variants_, variant);
  Calls calls = locus != causal_variants_.end() ? causal_calls_[locus - causal_variants_.begin()][group]
                : scenario_.linkage > 0         ? linked_calls(variant, group)
                                                : unlinked_calls(variant, group);
  if (scenario_.missing_rate.front() > 0 || scenario_.missing_rate.back() > 0) {
    const auto draws = uniforms(scenario_.seed, Stream::missing, variant, group);
    for (int i = 0; i < kGroup; ++i) {
      const double chance = scenario_.missing_chance(scenario_.is_case(kGroup * group + i), calls[i]);
      calls[i] = draws[i] < chance ? kMissingCall : calls[i];
    }
  }
  return calls;
}

}  // namespace episweep
