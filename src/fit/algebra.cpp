#include "fit/algebra.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <limits>

namespace episweep {
namespace {

// Sums over blocks of rows stay in the cache and round less than one long sum.
constexpr Index kBlockRows = 512;

template <typename Visit>
void for_each_block(const Matrix& columns, Visit visit) {
  for (Index first = 0; first < columns.rows(); first += kBlockRows) {
    visit(first, std::min(kBlockRows, columns.rows() - first));
  }
}

}  // namespace

Vector combine(const Matrix& columns, const Vector& coefficients) {
  // Eigen's own product may round the rows beyond its last full vector in another way.
  Vector sum = Vector::Zero(columns.rows());
  for (Index j = 0; j < columns.cols(); ++j) sum += coefficients[j] * columns.col(j);
  return sum;
}

Vector inner_products(const Matrix& columns, const Vector& values) {
  Vector sum = Vector::Zero(columns.cols());
  for_each_block(columns, [&](Index first, Index rows) {
    sum += columns.middleRows(first, rows).transpose().lazyProduct(values.segment(first, rows));
  });
  return sum;
}

void add_lower_products(const Eigen::Ref<const Matrix>& x, const Eigen::Ref<const Matrix>& y, Matrix& sum) {
  sum.triangularView<Eigen::Lower>() += x.transpose() * y;
}

Matrix gram(const Matrix& columns, const Vector& weights) {
  Matrix sum = Matrix::Zero(columns.cols(), columns.cols());
  if (sum.size() == 0) return sum;
  Matrix weighted;
  for_each_block(columns, [&](Index first, Index rows) {
    weighted = weights.segment(first, rows).asDiagonal() * columns.middleRows(first, rows);
    add_lower_products(weighted, columns.middleRows(first, rows), sum);
  });
  return sum.selfadjointView<Eigen::Lower>();
}

std::optional<Matrix> invert(const Matrix& matrix) {
  if (matrix.size() == 0) return matrix;
  const Eigen::LLT<Matrix> cholesky(matrix);
  if (cholesky.info() != Eigen::Success) return std::nullopt;
  Matrix inverse = Matrix::Identity(matrix.rows(), matrix.cols());
  cholesky.solveInPlace(inverse);
  return inverse;
}

std::optional<Vector> solve(const Matrix& matrix, const Vector& right_side) {
  if (matrix.size() == 0) return right_side;
  const Eigen::LLT<Matrix> cholesky(matrix);
  if (cholesky.info() != Eigen::Success) return std::nullopt;
  Matrix solution = right_side;  // as a matrix, it shares the kernels of `invert`
  cholesky.solveInPlace(solution);
  return solution;
}

// Elimination without pivoting, so that of two collinear columns the user's first one stays.
std::vector<Index> independent_columns(Matrix gram, double tolerance) {
  std::vector<Index> kept;
  Matrix multiples = Matrix::Identity(gram.rows(), gram.cols());
  for (Index j = 0; j < gram.cols(); ++j) {
    // Rounding grows with the multiples that were subtracted, as for the days between two dates.
    if (gram(j, j) <= tolerance * multiples.col(j).squaredNorm()) continue;
    kept.push_back(j);
    for (Index k = j + 1; k < gram.cols(); ++k) {
      const double multiple = gram(k, j) / gram(j, j);
      gram.col(k) -= multiple * gram.col(j);
      multiples.col(k) -= multiple * multiples.col(j);
    }
  }
  return kept;
}

Units standardise(Eigen::Ref<Vector> values) {
  const double centre = values.mean();
  const double rounding = 4 * std::numeric_limits<double>::epsilon() * std::abs(centre);
  if (values.maxCoeff() - values.minCoeff() <= rounding) {
    values.setZero();
    return {centre, 0};
  }
  values.array() -= centre;
  const double scale = values.stableNorm() / std::sqrt(static_cast<double>(values.size()));
  values /= scale;
  return {centre, scale};
}

}  // namespace episweep
