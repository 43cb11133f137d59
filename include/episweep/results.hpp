#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "episweep/config.hpp"
#include "episweep/details.hpp"
#include "episweep/trait_kind.hpp"

namespace episweep {

// docs/methods.md defines every figure.
struct Model {
  std::vector<std::string> variants;  // in input order
  int typed = 0;                      // subjects scored
  int cvc = 0;                        // folds won, over all repeats
  double train = 0;
  double test = 0;
  double overall = 0;
  std::optional<double> adjusted_p = {};     // with permutations: family-wise, within its order
  std::optional<ModelDetails> details = {};  // absent far down a very long list, and for very large tables

  bool operator==(const Model&) const = default;
};

struct FoldWinner {
  std::vector<std::string> variants;
  double train = 0;

  bool operator==(const FoldWinner&) const = default;
};

struct OrderResult {
  int order = 0;
  std::uint64_t combinations = 0;
  Model best;  // by cvc, so it need not be in `top`
  double cv_train = 0;
  double cv_test = 0;
  std::vector<FoldWinner> fold_winners;  // by repeat, then by fold
  std::vector<Model> top;

  bool operator==(const OrderResult&) const = default;
};

struct Coefficient {
  std::string name;
  double estimate = 0;
  double standard_error = 0;

  bool operator==(const Coefficient&) const = default;
};

// The fit without genotypes whose residuals are the subjects' risk scores.
struct NullModel {
  std::string family;  // linear, logistic, cox, lognormal, weibull or loglogistic
  std::vector<Coefficient> coefficients;
  std::vector<std::string> dropped;  // collinear columns
  std::optional<double> scale;       // of the errors of a linear or AFT model
  double log_likelihood = 0;
  int iterations = 0;  // a fit that does not converge is an error

  bool operator==(const NullModel&) const = default;
};

struct Results {
  std::string method;
  std::string score;  // what the figures are: balanced_accuracy, weighted_balanced_accuracy, t or log_rank
  int samples = 0;
  Model best;
  std::vector<OrderResult> orders;
  std::optional<NullModel> null_model;
  std::optional<double> p_value = {};         // with permutations
  std::vector<double> permuted_cv_test = {};  // each permutation's largest over the orders, ascending
  PermutationNull permutation_null = PermutationNull::association;
  TraitKind trait_kind = TraitKind::two_class;
  std::vector<std::string> warnings = {};

  bool operator==(const Results&) const = default;
};

}  // namespace episweep
