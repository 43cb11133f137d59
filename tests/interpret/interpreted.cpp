#include "interpret/interpreted.hpp"

#include <algorithm>
#include <stdexcept>

#include "cohort/folds.hpp"
#include "engine/search.hpp"
#include "fit/risk_model.hpp"
#include "interpret/interpret.hpp"

namespace episweep::test {

Variable snp(std::string name, const std::vector<std::uint8_t>& copies) {
  return {std::move(name), {"A/A", "A/G", "G/G"}, copies};
}

Results interpreted(Cohort cohort, Config config) {
  const Phenotype& phenotype = cohort.phenotype;
  config.method =
      phenotype.kind == TraitKind::two_class && phenotype.covariates.empty() ? Method::mdr : Method::gmdr;
  config.backend = BackendChoice::cpu;
  config.folds = 2;
  for (int subject = 0; subject < cohort.subjects(); ++subject) cohort.ids.push_back(std::to_string(subject));
  const RiskModel risk = fit_risk_model(phenotype, config);
  const Problem problem(cohort.variables, risk.scores, assign_folds(cohort, config),
                        config.missing == MissingPolicy::em ? config.em_iterations : 0);
  Results results = search(problem, config);
  interpret(cohort, problem, config, results);
  return results;
}

ModelDetails details_of(const Results& results, const std::vector<std::string>& variants) {
  for (const OrderResult& order : results.orders) {
    const auto model = std::ranges::find(order.top, variants, &Model::variants);
    if (model != order.top.end()) return model->details.value();
  }
  throw std::out_of_range("the model is not listed");
}

void PairStudy::add(int first, int second, int cases, int controls) {
  first_.insert(first_.end(), cases + controls, first);
  second_.insert(second_.end(), cases + controls, second);
  is_case_.insert(is_case_.end(), cases, 1);
  is_case_.insert(is_case_.end(), controls, 0);
}

ModelDetails PairStudy::details(int em_iterations) const {
  Cohort cohort;
  cohort.phenotype.is_case = is_case_;
  cohort.variables = {snp("a", first_), snp("b", second_)};
  Config config;
  config.orders = {2};
  config.missing = em_iterations > 0 ? MissingPolicy::em : MissingPolicy::available;
  config.em_iterations = em_iterations;
  return interpreted(cohort, config).best.details.value();
}

}  // namespace episweep::test
