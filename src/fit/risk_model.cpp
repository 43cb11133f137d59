#include "fit/risk_model.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <functional>

#include "config/methods.hpp"
#include "episweep/error.hpp"
#include "fit/null_fit.hpp"
#include "fit/subject_order.hpp"

namespace episweep {
namespace {

constexpr double kHeavyCensoring = 0.1;

// In units of the errors, so that no trait is too large or too small to be squared.
NullFit linear_risk(const Phenotype& phenotype, const Config& /*config*/) {
  NullFit fit = fit_linear(phenotype);
  for (double& residual : fit.residuals) residual /= *fit.model.scale;
  return fit;
}

NullFit cox_risk(const Phenotype& phenotype, const Config& /*config*/) { return fit_cox(phenotype); }

NullFit response_risk(const Phenotype& phenotype, const Config& config) {
  if (phenotype.kind == TraitKind::two_class) return fit_logistic(phenotype);
  return phenotype.kind == TraitKind::survival ? fit_cox(phenotype) : linear_risk(phenotype, config);
}

NullFit aft_risk(const Phenotype& phenotype, const Config& config) {
  NullFit fit = fit_aft(phenotype, config.aft_distribution, get_censored_residual(config));
  std::ranges::transform(fit.residuals, fit.residuals.begin(), std::negate{});
  return fit;
}

NullFit clamped_aft_risk(const Phenotype& phenotype, const Config& config) {
  NullFit fit = aft_risk(phenotype, config);
  for (double& risk : fit.residuals) risk = std::clamp(risk, config.raft_bounds[0], config.raft_bounds[1]);
  return fit;
}

struct Recipe {
  Method method;
  NullFit (*risk)(const Phenotype&, const Config&);  // none where the outcome itself is the risk score
  CellRule rule;
  Score score;
};

// The ratio rule sees only the sign of a risk score.
constexpr std::array<Recipe, 10> kRecipes = {{
    {Method::mdr, nullptr, CellRule::ratio, Score::accuracy},
    {Method::qmdr, linear_risk, CellRule::mean, Score::t},
    {Method::gmdr, response_risk, CellRule::sum, Score::weighted_accuracy},
    {Method::surv, nullptr, CellRule::log_rank, Score::log_rank},
    {Method::cox, cox_risk, CellRule::sum, Score::accuracy},
    {Method::qcox, cox_risk, CellRule::mean, Score::t},
    {Method::aft, aft_risk, CellRule::sum, Score::accuracy},
    {Method::daft, aft_risk, CellRule::ratio, Score::accuracy},
    {Method::raft, clamped_aft_risk, CellRule::sum, Score::accuracy},
    {Method::qaft, aft_risk, CellRule::mean, Score::t},
}};

NullFit fit_in_canonical_order(const Recipe& recipe, const Phenotype& phenotype, const Config& config) {
  const std::vector<int> order = canonical_order(phenotype);
  NullFit fit = recipe.risk(reordered(phenotype, order), config);
  const std::vector<double> sorted = fit.residuals;
  for (std::size_t i = 0; i < order.size(); ++i) fit.residuals[order[i]] = sorted[i];
  return fit;
}

void log_fit(const NullModel& model) {
  spdlog::info("Fitted the {} null model: coefficients {}, iterations {}, log-likelihood {:.3f}",
               model.family, model.coefficients.size(), model.iterations, model.log_likelihood);
}

// Only AFT residuals can fail this, because the others sum to zero.
void require_both_signs(const RiskScores& scores, const Phenotype& phenotype) {
  if (std::ranges::count(scores.positive, scores.positive.front()) < phenotype.subjects()) return;
  throw InputError(
      fmt::format("The risk scores from column '{}' all have one sign, so every model would score 0.5. Set "
                  "`censored_residual` to expected, keep 0 within `raft_bounds`, or set `method` to qcox.",
                  phenotype.name));
}

}  // namespace

void log_null_model_warnings(const NullModel& model, const Phenotype& phenotype, const Config& config) {
  if (!model.dropped.empty()) {
    spdlog::warn("Dropped constant or collinear covariates: {}", fmt::join(model.dropped, ", "));
  }
  const double censored_fraction =
      static_cast<double>(phenotype.subjects() - phenotype.cases()) / phenotype.subjects();
  if (has_aft_method(config) && get_censored_residual(config) == CensoredResidual::raw &&
      censored_fraction > kHeavyCensoring) {
    spdlog::warn(
        "{:.1f}% of the times are censored, and raw AFT residuals treat them as events, so censoring that "
        "depends on genotype looks like an effect. Set `censored_residual` to expected.",
        100 * censored_fraction);
  }
}

RiskModel fit_risk_model(const Phenotype& phenotype, const Config& config) {
  const Recipe& recipe = *std::ranges::find(kRecipes, config.method.value(), &Recipe::method);
  if (recipe.rule == CellRule::log_rank) return {log_rank_scores(phenotype.values, phenotype.is_case), {}};
  if (recipe.risk == nullptr) return {two_class_scores(phenotype.is_case), {}};

  const NullFit fit = fit_in_canonical_order(recipe, phenotype, config);
  log_null_model_warnings(fit.model, phenotype, config);
  log_fit(fit.model);
  RiskScores scores = residual_scores(recipe.rule, recipe.score, fit.residuals);
  if (recipe.score == Score::accuracy) require_both_signs(scores, phenotype);
  if (recipe.rule == CellRule::ratio) scores = two_class_scores(std::move(scores.positive));
  return {std::move(scores), fit.model};
}

}  // namespace episweep
