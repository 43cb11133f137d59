#pragma once

#include <Eigen/Core>
#include <optional>
#include <vector>

// Every matrix product of the fits is here, so that Eigen's kernels are compiled once.
namespace episweep {

using Index = Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

template <typename Value>
Vector to_vector(const std::vector<Value>& values) {
  return Eigen::Map<const Eigen::VectorX<Value>>(values.data(), std::ssize(values)).template cast<double>();
}

// X b. Equal rows give equal bits.
Vector combine(const Matrix& columns, const Vector& coefficients);
// X' v
Vector inner_products(const Matrix& columns, const Vector& values);
// X' diag(w) X
Matrix gram(const Matrix& columns, const Vector& weights);
// Adds X' Y, which is symmetric, to the lower triangle of `sum`.
void add_lower_products(const Eigen::Ref<const Matrix>& x, const Eigen::Ref<const Matrix>& y, Matrix& sum);

// Of a symmetric matrix; nothing unless it is positive definite.
std::optional<Matrix> invert(const Matrix& matrix);
std::optional<Vector> solve(const Matrix& matrix, const Vector& right_side);
// The columns that add more than `tolerance` to the sum of squares which earlier ones explain.
std::vector<Index> independent_columns(Matrix gram, double tolerance);

struct Units {
  double centre = 0;
  double scale = 1;  // 0 for values that differ by no more than rounding; they become 0
};

// Brings the values to mean 0 and variance 1, and returns what they had.
Units standardise(Eigen::Ref<Vector> values);

}  // namespace episweep
