#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cohort/phenotype.hpp"
#include "episweep/results.hpp"
#include "fit/algebra.hpp"

namespace episweep {

// A column is collinear if earlier ones leave less than this share of its variance.
inline constexpr double kCollinearShare = 1e-11;

// The columns of a null model: an intercept, then the covariates, standardised and of full rank.
// The phenotype must outlive it.
class Design {
 public:
  explicit Design(const Phenotype& phenotype);

  const Matrix& columns() const { return columns_; }
  Index size() const { return columns_.cols(); }
  const std::string& trait() const { return trait_; }

  // For a model whose baseline takes the intercept's place. Centres the other columns on a weighted mean.
  void absorb_intercept(const Vector& weights);
  // Drops each column that tells nothing beyond the earlier ones, given a fit's information matrix.
  void drop_collinear(const Matrix& information);

  // The coefficients in the units of the user's columns, and the names of the dropped ones.
  NullModel describe(const Vector& estimates, const Matrix& covariance, Units response = {}) const;
  // Names the covariate, and its level, that a change of the coefficients moves most.
  std::string most_moved_by(const Vector& change) const;

 private:
  struct Term {
    std::string name;
    const Covariate* covariate = nullptr;  // none for the intercept
    std::optional<int> level = {};         // of a dummy
    Units units = {};
  };

  void add_terms(const Covariate& covariate);
  void keep_columns(const std::vector<Index>& kept);
  void require_spare_subjects(const Phenotype& phenotype) const;

  std::string trait_;
  std::vector<Term> terms_;
  std::vector<std::string> dropped_;
  Matrix columns_;
};

}  // namespace episweep
