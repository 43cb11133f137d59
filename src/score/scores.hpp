#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "score/log_rank.hpp"

namespace episweep {

// Subjects pooled as integers, so that equal splits get exactly equal scores. Index 1 is the positive ones.
struct Group {
  std::array<std::int64_t, 2> count{};
  std::array<std::int64_t, 2> sum{};
  std::int64_t squares = 0;

  EPISWEEP_HD std::int64_t size() const { return count[0] + count[1]; }
  EPISWEEP_HD std::int64_t total() const { return sum[0] + sum[1]; }

  EPISWEEP_HD void add(const Group& other, int times = 1) {
    for (int positive = 0; positive < 2; ++positive) {
      count[positive] += times * other.count[positive];
      sum[positive] += times * other.sum[positive];
    }
    squares += times * other.squares;
  }

  EPISWEEP_HD void add_subject(const Study& study, int subject) {
    ++count[study.positive[subject]];
    if (study.values != nullptr) sum[study.positive[subject]] += study.values[subject];
    if (study.squares != nullptr) squares += study.squares[subject];
  }
};

// One numerator over one denominator: counts' products are exact, so equal fractions tie.
EPISWEEP_HD inline double balanced_accuracy(const std::array<std::int64_t, 2>& high,
                                            const std::array<std::int64_t, 2>& low) {
  const auto positives = static_cast<double>(high[1] + low[1]);
  const auto others = static_cast<double>(high[0] + low[0]);
  if (positives == 0 || others == 0) return 0.5;
  return (static_cast<double>(high[1]) * others + static_cast<double>(low[0]) * positives) /
         (2 * positives * others);
}

// Above the t of any split that leaves a spread within its groups.
inline constexpr double kPerfectT = 1e10;

// What rounding may leave of a sum of squares about a mean that is zero.
EPISWEEP_HD inline double compute_rounding_noise(double squares, double subject_count, double square_unit) {
  return 1e-12 * squares + subject_count * square_unit;
}

// The sums of squares of two groups that both have subjects.
struct SumsOfSquares {
  double difference;  // of the means
  double between;
  double within;
  double noise;

  EPISWEEP_HD SumsOfSquares(const Group& high, const Group& low, double square_unit) {
    const auto n_high = static_cast<double>(high.size());
    const auto n_low = static_cast<double>(low.size());
    const double mean_high = static_cast<double>(high.total()) / n_high;
    const double mean_low = static_cast<double>(low.total()) / n_low;
    const double squares = static_cast<double>(high.squares + low.squares) * square_unit;
    within = squares - (n_high * mean_high * mean_high + n_low * mean_low * mean_low);
    difference = mean_high - mean_low;
    between = difference * difference * (n_high * n_low / (n_high + n_low));
    noise = compute_rounding_noise(squares, n_high + n_low, square_unit);
  }
};

EPISWEEP_HD inline double t_statistic(const Group& high, const Group& low, double square_unit) {
  if (high.size() == 0 || low.size() == 0) return 0;
  const auto [difference, between, within, noise] = SumsOfSquares(high, low, square_unit);
  if (within <= noise && between <= noise) return 0;
  const auto degrees = static_cast<double>(high.size() + low.size() - 2);
  const double size = within <= noise ? kPerfectT : std::sqrt(degrees * between / within);
  return difference < 0 ? -size : size;
}

// Every score but the log-rank statistic, which needs the subjects' order in time.
EPISWEEP_HD inline double score_groups(const Study& study, const Group& high, const Group& low) {
  if (study.score == Score::t) return t_statistic(high, low, study.square_unit);
  if (study.score == Score::accuracy) return balanced_accuracy(high.count, low.count);
  return balanced_accuracy({-high.sum[0], high.sum[1]}, {-low.sum[0], low.sum[1]});
}

enum class Side : std::uint8_t { low, high, left_out };

// Scores any labelling of the subjects; `side_of(subject)` gives a Side.
template <typename SideOf>
EPISWEEP_HD double score_subjects(const Study& study, SideOf side_of) {
  if (study.score == Score::log_rank) {
    return log_rank<1>(study, [&](int subject) {
      const Side side = side_of(subject);
      return Membership<1>{{side != Side::left_out ? 1.0 : 0.0}, {side == Side::high ? 1.0 : 0.0}};
    })[0];
  }
  Group high;
  Group low;
  for (int subject = 0; subject < study.subjects; ++subject) {
    const Side side = side_of(subject);
    if (side != Side::left_out) (side == Side::high ? high : low).add_subject(study, subject);
  }
  return score_groups(study, high, low);
}

}  // namespace episweep
