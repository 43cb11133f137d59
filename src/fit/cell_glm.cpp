#include "fit/cell_likelihood.hpp"
#include "fit/error_distribution.hpp"

namespace episweep {
namespace {

// From each row's derivatives by its linear predictor, which are 0 for a row without a cell.
Derivatives sum_rows(const Partition& rows, const Matrix& covariates, const Vector& slopes,
                     const Vector& weights) {
  const Index extra = covariates.cols();
  const Index size = rows.cells + extra;
  Derivatives sums{Vector::Zero(size), Matrix::Zero(size, size)};
  for (Index i = 0; i < slopes.size(); ++i) {
    const int cell = rows.cell_of[i];
    if (cell == kNoCell) continue;
    sums.gradient[cell] += slopes[i];
    sums.information(cell, cell) += weights[i];
    for (Index j = 0; j < extra; ++j) sums.information(rows.cells + j, cell) += weights[i] * covariates(i, j);
  }
  sums.gradient.tail(extra) = inner_products(covariates, slopes);
  sums.information.topRightCorner(rows.cells, extra) =
      sums.information.bottomLeftCorner(extra, rows.cells).transpose();
  sums.information.bottomRightCorner(extra, extra) = gram(covariates, weights);
  return sums;
}

// It is quadratic, so one pass over the subjects is enough.
class LinearInCells final : public Likelihood {
 public:
  LinearInCells(const Partition& partition, const Matrix& covariates, const Vector& trait) {
    const Vector typed = (to_vector(partition.cell_of).array() != kNoCell).cast<double>();
    const Vector values = trait.cwiseProduct(typed);
    squares_ = values.squaredNorm();
    at_zero_ = sum_rows(partition, covariates, values, typed);
  }

  double move_to(const Vector& parameters) override {
    gradient_ = at_zero_.gradient - combine(at_zero_.information, parameters);
    return (parameters.dot(at_zero_.gradient + gradient_) - squares_) / 2;
  }

  Derivatives derivatives() const override { return {gradient_, at_zero_.information}; }

 private:
  double squares_;
  Derivatives at_zero_;
  Vector gradient_;
};

// A row is a subject or, without covariates, all the cases or all the controls of a cell.
class LogisticInCells final : public Likelihood {
 public:
  LogisticInCells(const Partition& partition, const Matrix& covariates,
                  const std::vector<std::uint8_t>& is_case)
      : no_covariates_(2 * partition.cells, 0),
        covariates_(covariates.cols() > 0 ? covariates : no_covariates_) {
    if (covariates.cols() > 0) {
      rows_ = partition;
      is_case_ = is_case;
      counts_.assign(is_case.size(), 1);
    } else {
      pool(partition, is_case);
    }
    slopes_ = weights_ = Vector::Zero(std::ssize(counts_));
  }

  double move_to(const Vector& parameters) override {
    const Vector offsets = combine(covariates_, parameters.tail(covariates_.cols()));
    double log_likelihood = 0;
    for (Index i = 0; i < offsets.size(); ++i) {
      if (rows_.cell_of[i] == kNoCell) continue;
      const double sign = is_case_[i] ? -1 : 1;
      const LogTerm term = logistic_log_survival(sign * (parameters[rows_.cell_of[i]] + offsets[i]));
      log_likelihood += counts_[i] * term.value;
      slopes_[i] = counts_[i] * sign * term.slope;
      weights_[i] = counts_[i] * term.curvature;
    }
    return log_likelihood;
  }

  Derivatives derivatives() const override { return sum_rows(rows_, covariates_, slopes_, weights_); }

 private:
  void pool(const Partition& partition, const std::vector<std::uint8_t>& is_case) {
    rows_.cells = partition.cells;
    counts_.resize(2 * partition.cells);
    for (std::size_t i = 0; i < is_case.size(); ++i) {
      if (partition.cell_of[i] != kNoCell) ++counts_[2 * partition.cell_of[i] + is_case[i]];
    }
    for (int row = 0; row < std::ssize(counts_); ++row) {
      rows_.cell_of.push_back(counts_[row] > 0 ? row / 2 : kNoCell);
      is_case_.push_back(row % 2);
    }
  }

  Matrix no_covariates_;
  const Matrix& covariates_;
  Partition rows_;
  std::vector<std::uint8_t> is_case_;
  std::vector<int> counts_;
  Vector slopes_;
  Vector weights_;
};

}  // namespace

std::unique_ptr<Likelihood> linear_in_cells(const Partition& partition, const Matrix& covariates,
                                            const Vector& trait) {
  return std::make_unique<LinearInCells>(partition, covariates, trait);
}

std::unique_ptr<Likelihood> logistic_in_cells(const Partition& partition, const Matrix& covariates,
                                              const std::vector<std::uint8_t>& is_case) {
  return std::make_unique<LogisticInCells>(partition, covariates, is_case);
}

}  // namespace episweep
