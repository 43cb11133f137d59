#include "study/warnings.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "episweep/details.hpp"

namespace episweep::study {

void warn_of_certain_zeros(const Design& design) {
  for (const Analysis& analysis : design.analyses) {
    const auto missed = std::ranges::find_if(design.grid.points, [&](const GridPoint& point) {
      const int loci = point.scenario.loci();
      return loci > 0 && !std::ranges::contains(analysis.config_for(point.scenario).orders, loci);
    });
    if (missed != design.grid.points.end()) {
      spdlog::warn("Method '{}' cannot find the causal variants of {}. Add {} to its `orders`.",
                   analysis.name, missed->description(), missed->scenario.loci());
    }
    const int permutations = analysis.config.permutations;
    if (permutations > 0 && 1.0 / (permutations + 1) > kSignificanceLevel) {
      spdlog::warn("Method '{}' can never be significant. Raise its `permutations` to {:.0f} or more.",
                   analysis.name, 1 / kSignificanceLevel - 1);
    }
  }
}

void warn_of_failures(const Design& design, const OutcomeGrid& outcomes) {
  for (std::size_t analysis = 0; analysis < design.analyses.size(); ++analysis) {
    int failed = 0;
    std::string_view first;
    for (const auto& replicates : outcomes) {
      for (const std::vector<Outcome>& data_set : replicates) {
        if (data_set[analysis].failed() && ++failed == 1) first = data_set[analysis].failure;
      }
    }
    if (failed == 0) continue;
    spdlog::warn("Method '{}' failed on {} of {} data sets, which count as not found. The first cause: {}",
                 design.analyses[analysis].name, failed, design.data_sets(), first);
  }
}

}  // namespace episweep::study
