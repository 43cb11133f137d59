#include "simulate/trait.hpp"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <cmath>

#include "simulate/random.hpp"

namespace episweep {
namespace {

double uniform(const Scenario& scenario, Stream stream, int subject) {
  return uniforms(scenario.seed, stream, 0, subject)[0];
}

double normal(const Scenario& scenario, Stream stream, int subject) {
  return boost::math::quantile(boost::math::normal(), uniform(scenario, stream, subject));
}

// The measurement, or the log of the time of the event.
double response(const Scenario& scenario, int subject, double predictor) {
  if (scenario.time_model == TimeModel::lognormal) {
    return predictor + scenario.error_scale * normal(scenario, Stream::error, subject);
  }
  const double log_exponential = std::log(-std::log(uniform(scenario, Stream::error, subject)));
  if (scenario.time_model == TimeModel::cox) return log_exponential - predictor;
  return predictor + scenario.error_scale * log_exponential;
}

// A subject leaves at a time of end x U, and so is censored if its time / U is above `end`. The `end` that
// meets the target is therefore a quantile of those ratios.
void censor(const Scenario& scenario, Phenotype& phenotype) {
  std::vector<double>& times = phenotype.values;
  std::vector<double> ratios = times;
  for (int i = 0; i < scenario.subjects(); ++i) ratios[i] /= uniform(scenario, Stream::censoring, i);

  std::vector<double> ranked = ratios;
  const auto events = std::max(1L, std::lround((1 - scenario.censoring) * scenario.subjects()));
  std::ranges::nth_element(ranked, ranked.begin() + (events - 1));
  const double end = ranked[events - 1];

  for (int i = 0; i < scenario.subjects(); ++i) {
    phenotype.is_case.push_back(ratios[i] <= end);
    times[i] *= std::min(1.0, end / ratios[i]);
  }
}

}  // namespace

Phenotype draw_phenotype(const Scenario& scenario) {
  Phenotype phenotype;
  phenotype.kind = scenario.trait;
  if (scenario.trait == TraitKind::two_class) {
    phenotype.name = "status";
    for (int i = 0; i < scenario.subjects(); ++i) phenotype.is_case.push_back(scenario.is_case(i));
    return phenotype;
  }

  const bool is_time = scenario.trait == TraitKind::survival;
  phenotype.name = is_time ? "time" : "value";
  if (scenario.covariate_effect) phenotype.covariates.push_back({"z", {}, {}});
  for (int i = 0; i < scenario.subjects(); ++i) {
    double predictor = scenario.is_case(i) ? scenario.effect : 0;
    for (Covariate& z : phenotype.covariates) {
      predictor += *scenario.covariate_effect * z.values.emplace_back(normal(scenario, Stream::covariate, i));
    }
    const double value = response(scenario, i, predictor);
    phenotype.values.push_back(is_time ? std::exp(value) : value);
  }
  if (is_time) censor(scenario, phenotype);
  return phenotype;
}

}  // namespace episweep
