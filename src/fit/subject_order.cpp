#include "fit/subject_order.hpp"

#include <algorithm>
#include <numeric>

namespace episweep {
namespace {

template <typename Value>
void reorder(std::vector<Value>& values, const std::vector<int>& order) {
  const std::vector<Value> before = values;
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = before[order[i]];
}

}  // namespace

std::vector<int> canonical_order(const Phenotype& phenotype) {
  const std::vector<double> classes(phenotype.is_case.begin(), phenotype.is_case.end());
  std::vector<const std::vector<double>*> keys = {&phenotype.values, &classes, &phenotype.entry};
  for (const Covariate& covariate : phenotype.covariates) keys.push_back(&covariate.values);
  std::erase_if(keys, [](const auto* key) { return key->empty(); });

  std::vector<int> order(phenotype.subjects());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, [&](int a, int b) {
    const auto differing =
        std::ranges::find_if(keys, [&](const auto* key) { return (*key)[a] != (*key)[b]; });
    return differing != keys.end() && (**differing)[a] < (**differing)[b];
  });
  return order;
}

Phenotype reordered(Phenotype phenotype, const std::vector<int>& order) {
  reorder(phenotype.is_case, order);
  reorder(phenotype.values, order);
  reorder(phenotype.entry, order);
  for (Covariate& covariate : phenotype.covariates) reorder(covariate.values, order);
  return phenotype;
}

}  // namespace episweep
