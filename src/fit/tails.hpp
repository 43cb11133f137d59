#pragma once

// Tail probabilities as decimal logarithms, which stay exact where the probability itself underflows.
namespace episweep {

double log10_chi_square_tail(double statistic, int df);
// Of the F test in which the larger model leaves `share` of the smaller one's residual sum of squares.
double log10_f_tail(double share, int df, int residual_df);

// The standard errors on either side of an estimate that make a 95% interval.
inline constexpr double kNormalMargin = 1.959963984540054;
double student_margin(int df);

}  // namespace episweep
