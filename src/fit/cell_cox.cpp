#include <cmath>
#include <utility>

#include "fit/cell_likelihood.hpp"

namespace episweep {
namespace {

// The null model's Cox fit holds a column per parameter and passes over the subjects for each. Here a subject
// touches only its own cell, so one walk gives the likelihood and both derivatives.
class CoxInCells final : public Likelihood {
 public:
  CoxInCells(const Partition& partition, const Matrix& covariates, const Timeline& timeline)
      : partition_(partition),
        covariates_(covariates),
        timeline_(timeline),
        cells_(partition.cells),
        extra_(covariates.cols()),
        size_(cells_ + extra_),
        means_(kBufferedEvents + kCacheLine, size_) {}

  double move_to(const Vector& parameters) override {
    cell_hazards_ = parameters.head(cells_).unaryExpr([](double value) { return std::exp(value); });
    if (extra_ > 0) offsets_ = combine(covariates_, parameters.tail(extra_));
    at_risk_ = expected_ = Matrix::Zero(size_, 1 + extra_);
    total_hazard_ = log_hazards_at_risk_ = 0;
    observed_ = Vector::Zero(size_);
    mean_products_ = Matrix::Zero(size_, size_);
    timeline_.walk(
        partition_, [&](int subject, int sign) { add(subject, sign); },
        [&](double /*time*/, const std::vector<int>& tied) { add_events(tied); });
    flush_means();
    return observed_.dot(parameters) - log_hazards_at_risk_;
  }

  Derivatives derivatives() const override {
    Matrix second_moments = expected_.col(0).asDiagonal();
    second_moments.rightCols(extra_) = expected_.rightCols(extra_);
    second_moments.bottomRows(extra_) = expected_.rightCols(extra_).transpose();
    second_moments -= Matrix(mean_products_.selfadjointView<Eigen::Lower>());
    return {observed_ - expected_.col(0), std::move(second_moments)};
  }

 private:
  static constexpr Index kBufferedEvents = 256;
  // Columns that lie a power of two apart would compete for one set of the cache.
  static constexpr Index kCacheLine = 8;

  void add(int subject, double share) {
    const int cell = partition_.cell_of[subject];
    const double hazard = share * cell_hazards_[cell] * (extra_ > 0 ? std::exp(offsets_[subject]) : 1);
    total_hazard_ += hazard;
    at_risk_(cell, 0) += hazard;
    if (extra_ == 0) return;
    own_covariates_ = covariates_.row(subject);
    at_risk_.col(0).tail(extra_) += hazard * own_covariates_;
    for (Index j = 1; j <= extra_; ++j) {
      const double weight = hazard * own_covariates_[j - 1];
      at_risk_(cell, j) += weight;
      at_risk_.col(j).tail(extra_) += weight * own_covariates_;
    }
  }

  // Backwards in time, Efron's rule lets d tied subjects join the risk set in d equal parts.
  void add_events(const std::vector<int>& tied) {
    if (tied.size() > 1) before_ = at_risk_;
    const double hazard_before = total_hazard_;
    for (const int subject : tied) {
      add(subject, 1);
      observed_[partition_.cell_of[subject]] += 1;
      for (Index j = 0; j < extra_; ++j) observed_[cells_ + j] += covariates_(subject, j);
    }
    if (tied.size() > 1) joining_ = at_risk_ - before_;
    for (int parts = 1; parts < std::ssize(tied); ++parts) {
      const double share = static_cast<double>(parts) / std::ssize(tied);
      add_risk_set(before_ + share * joining_, hazard_before + share * (total_hazard_ - hazard_before));
    }
    add_risk_set(at_risk_, total_hazard_);
  }

  // `sums` may be an expression, which is then never stored.
  template <typename Sums>
  void add_risk_set(const Sums& sums, double hazard) {
    const double inverse = 1 / hazard;
    log_hazards_at_risk_ += std::log(hazard);
    expected_ += inverse * sums;
    for (Index j = 0; j < size_; ++j) means_(buffered_, j) = inverse * sums(j, 0);
    if (++buffered_ == kBufferedEvents) flush_means();
  }

  void flush_means() {
    means_.middleRows(buffered_, kBufferedEvents - buffered_).setZero();
    add_lower_products(means_.topRows(kBufferedEvents), means_.topRows(kBufferedEvents), mean_products_);
    buffered_ = 0;
  }

  const Partition& partition_;
  const Matrix& covariates_;
  const Timeline& timeline_;
  Index cells_;
  Index extra_;
  Index size_;

  Vector cell_hazards_;
  Vector offsets_;
  Vector own_covariates_;  // of the subject being added, side by side
  // Sums of hazard x (cell indicators, covariates)' x (1, covariates).
  Matrix at_risk_;
  Matrix before_;
  Matrix joining_;
  double total_hazard_ = 0;

  // Sums over the events.
  Vector observed_;
  Matrix expected_;
  double log_hazards_at_risk_ = 0;
  Matrix mean_products_;  // its lower triangle
  Matrix means_;          // of the risk sets that are not yet in `mean_products_`
  Index buffered_ = 0;
};

}  // namespace

std::unique_ptr<Likelihood> cox_in_cells(const Partition& partition, const Matrix& covariates,
                                         const Timeline& timeline) {
  return std::make_unique<CoxInCells>(partition, covariates, timeline);
}

}  // namespace episweep
