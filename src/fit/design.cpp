#include "fit/design.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "episweep/error.hpp"

namespace episweep {
namespace {

std::vector<int> levels_present(const Covariate& covariate) {
  std::vector<bool> seen(covariate.levels.size());
  for (const double level : covariate.values) seen[static_cast<std::size_t>(level)] = true;
  std::vector<int> present;
  for (int level = 0; level < std::ssize(seen); ++level) {
    if (seen[level]) present.push_back(level);
  }
  return present;
}

}  // namespace

Design::Design(const Phenotype& phenotype) : trait_(phenotype.name), terms_{{"(intercept)"}} {
  for (const Covariate& covariate : phenotype.covariates) add_terms(covariate);
  const Index subjects = phenotype.subjects();
  columns_.setOnes(subjects, std::ssize(terms_));
  for (Index j = 1; j < size(); ++j) {
    Term& term = terms_[j];
    columns_.col(j) = to_vector(term.covariate->values);
    if (term.level) columns_.col(j) = (columns_.col(j).array() == *term.level).cast<double>();
    term.units = standardise(columns_.col(j));
  }
  drop_collinear(gram(columns_, Vector::Ones(subjects)));
  require_spare_subjects(phenotype);
}

void Design::add_terms(const Covariate& covariate) {
  const std::vector<int> levels = covariate.levels.empty() ? std::vector<int>{} : levels_present(covariate);
  // A text column of one level is a constant, and is dropped as one.
  if (levels.size() < 2) terms_.push_back({covariate.name, &covariate});
  for (std::size_t i = 1; i < levels.size(); ++i) {
    terms_.push_back({covariate.name + "=" + covariate.levels[levels[i]], &covariate, levels[i]});
  }
}

void Design::require_spare_subjects(const Phenotype& phenotype) const {
  if (columns_.rows() > size() || phenotype.covariates.empty()) return;
  const auto terms_of = [&](const Covariate& covariate) {
    return std::ranges::count(terms_, &covariate, &Term::covariate);
  };
  const Covariate& widest = *std::ranges::max_element(phenotype.covariates, {}, terms_of);
  throw InputError(
      fmt::format("{} subjects are too few for the null model of '{}', where covariate '{}' takes {} of {} "
                  "coefficients. Use fewer `covariates`, or merge their levels.",
                  columns_.rows(), trait_, widest.name, terms_of(widest), size()));
}

void Design::keep_columns(const std::vector<Index>& kept) {
  for (Index j = 0; j < std::ssize(kept); ++j) {
    terms_[j] = terms_[kept[j]];
    columns_.col(j) = columns_.col(kept[j]);
  }
  terms_.resize(kept.size());
  columns_.conservativeResize(Eigen::NoChange, std::ssize(kept));
}

void Design::absorb_intercept(const Vector& weights) {
  std::vector<Index> kept(size() - 1);
  std::ranges::iota(kept, 1);
  keep_columns(kept);
  columns_.rowwise() -= (inner_products(columns_, weights) / weights.sum()).eval().transpose();
}

void Design::drop_collinear(const Matrix& information) {
  const std::vector<Index> kept = independent_columns(information, kCollinearShare * columns_.rows());
  for (Index j = 0; j < size(); ++j) {
    if (!std::ranges::binary_search(kept, j)) dropped_.push_back(terms_[j].name);
  }
  keep_columns(kept);
}

NullModel Design::describe(const Vector& estimates, const Matrix& covariance, Units response) const {
  NullModel model;
  model.dropped = dropped_;
  for (Index j = 0; j < size(); ++j) {
    Vector contrast = Vector::Unit(size(), j);
    double offset = 0;
    if (terms_[j].covariate == nullptr) {
      offset = response.centre;
      for (Index k = 1; k < size(); ++k) contrast[k] = -terms_[k].units.centre / terms_[k].units.scale;
    }
    const double scale = response.scale / terms_[j].units.scale;
    model.coefficients.push_back({terms_[j].name, offset + scale * contrast.dot(estimates),
                                  scale * std::sqrt(contrast.dot(combine(covariance, contrast)))});
  }
  return model;
}

std::string Design::most_moved_by(const Vector& change) const {
  Index column = 0;
  const Vector ranges = columns_.colwise().maxCoeff() - columns_.colwise().minCoeff();
  ranges.cwiseProduct(change).cwiseAbs().maxCoeff(&column);
  const Term& term = terms_[column];
  if (term.covariate == nullptr) return "the intercept";
  if (!term.level) return fmt::format("covariate '{}'", term.name);

  // The reference level has no column, so the level is that of the subject who moves most.
  Index subject = 0;
  combine(columns_, change).cwiseAbs().maxCoeff(&subject);
  const auto level = static_cast<std::size_t>(term.covariate->values[subject]);
  return fmt::format("level '{}' of covariate '{}'", term.covariate->levels[level], term.covariate->name);
}

}  // namespace episweep
