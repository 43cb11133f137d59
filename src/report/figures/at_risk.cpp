#include "report/figures/at_risk.hpp"

#include <algorithm>

#include "fit/partition.hpp"

namespace episweep::report {

AtRisk::AtRisk(const Model& model, const Cohort& cohort) : phenotype_(cohort.phenotype) {
  Partition table{1, std::vector<int>(cohort.subjects())};
  for (const std::string& name : model.variants)
    table.split(*std::ranges::find(cohort.variables, name, &Variable::name));
  for (int subject = 0; subject < cohort.subjects(); ++subject) {
    const int cell = table.cell_of[subject];
    if (cell != kNoCell) (model.details->cells[cell].high ? high_ : low_).push_back(subject);
  }
}

int AtRisk::count(bool high, double time) const {
  constexpr double kRounding = 1e-12;  // of a tick such as 3 x 0.1
  time -= kRounding * time;
  return static_cast<int>(std::ranges::count_if(high ? high_ : low_, [&](int subject) {
    const double entry = phenotype_.entry.empty() ? 0 : phenotype_.entry[subject];
    return (entry == 0 || entry < time) && time <= phenotype_.values[subject];
  }));
}

}  // namespace episweep::report
