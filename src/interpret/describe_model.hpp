#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "cohort/cohort.hpp"
#include "cpu/exact_scorer.hpp"
#include "interpret/linkage.hpp"
#include "interpret/sorted_trait.hpp"

namespace episweep {

// What the models of one order share.
struct OrderContext {
  const Cohort& cohort;
  const SortedTrait& trait;
  const Linkage& linkage;
  const std::map<int, std::optional<RatioTest>>& own_effects;  // of the tested models' variables
  std::uint64_t combinations;
};

// How much is worked out. Each includes those before it.
enum class Depth { tables, tests, curves };

// Everything but the proxy group.
ModelDetails describe_model(const OrderContext& context, const Combination& combination, Depth depth,
                            ExactScorer& scorer);

}  // namespace episweep
