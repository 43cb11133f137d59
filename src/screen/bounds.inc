// The screens' upper bounds, written once for SIMD vectors and for GPU threads. Highway compiles a function
// for an instruction set only inside that set's namespace, so this file has no namespace or guard of its own.
//
// The including namespace defines the lane types Int and Real with their arithmetic and comparisons, and
// int_of, real_of, to_int, to_real, absolute, larger, smaller, root, rough_inverse and rough_inverse_root
// (both within 0.4%), plus_product, less_product and choose.
//
// A bound is started from the typed training subjects' channels, is given every typed cell, and finishes
// with a lower bound on their *scale*: the sum of their absolute weights or, for t, of their squares.

template <int kChannels>
struct CellSums {
  Int channel[kChannels];

  EPISWEEP_LANES static CellSums zero() {
    CellSums cell;
    for (Int& value : cell.channel) value = int_of(0);
    return cell;
  }
  EPISWEEP_LANES Int sum() const { return channel[kChannels - 1]; }
  EPISWEEP_LANES void operator+=(const CellSums& other) {
    for (int i = 0; i < kChannels; ++i) channel[i] = channel[i] + other.channel[i];
  }
  EPISWEEP_LANES void operator-=(const CellSums& other) {
    for (int i = 0; i < kChannels; ++i) channel[i] = channel[i] - other.channel[i];
  }
};

inline constexpr float kUnbounded = 1e30F;

// Channel 0 is d = a wa - b wb, with weights near 1 / A and 1 / B. For any labelling,
//
//   2 BA - 1 <= (sum over cells of +-d + |sum of d|) / (scale + |sum of d|),
//
// with + for the high cells. The |sum of d| term pays for the weights not being exactly 1 / A and 1 / B, as
// they never are with missing calls. Where the labels are unknown, +-d is at most |d|.
template <BoundKind kKind>
struct AccuracyBound {
  using Counts = CellSums<channels_of(kKind).size()>;
  Int spread;
  Int imbalance;

  EPISWEEP_LANES static AccuracyBound start(const Counts& all, const BoundConstants& /*constants*/) {
    return {int_of(0), absolute(all.channel[0])};
  }

  EPISWEEP_LANES void add(const Counts& cell, const BoundConstants& constants) {
    Int term = absolute(cell.channel[0]);
    if constexpr (kKind == BoundKind::sum_rule_accuracy) {
      const auto margin = static_cast<int>(constants.sum_error + constants.sum_tolerance) + 1;
      term = choose(cell.sum() > int_of(margin), cell.channel[0], term);
      term = choose(cell.sum() < int_of(-margin), int_of(0) - cell.channel[0], term);
    }
    spread = spread + term;
  }

  // Subjects of weight `misplaced` may have been added to a wrong cell, or added although they are untyped.
  // Putting one right adds its weight to the spread at most twice, or once each to spread and imbalance.
  // In that case the scale loses what the imbalance gains, so the denominator stands.
  EPISWEEP_LANES Real finish(Int scale, const BoundConstants& constants, int /*split*/,
                             Real misplaced = real_of(0)) const {
    const Real error = real_of(kKind == BoundKind::weighted_accuracy ? 2 * constants.sum_error : 0);
    const Real gain =
        larger(to_real(spread) + to_real(imbalance) + (error + misplaced + misplaced), real_of(0));
    const Real whole = larger(to_real(scale) + to_real(imbalance) - error, real_of(1));
    return real_of(0.5F) + real_of(0.5F) * gain / whole;
  }
};

// The typed training subjects, for both bounds on t.
struct Sample {
  Real size;
  Real mean;

  EPISWEEP_LANES static Sample of(const CellSums<2>& all) {
    const Real size = larger(to_real(all.channel[0]), real_of(1));
    return {size, to_real(all.sum()) / size};
  }

  // The most that rounding moves a subject's distance from the mean.
  EPISWEEP_LANES Real margin(const BoundConstants& constants) const {
    return real_of(1.01F + constants.sum_tolerance) + absolute(mean) * real_of(0x1p-20F);
  }

  // t rises with the sum of squares between the groups, which is D^2 n / (h (n - h)) where the h high
  // subjects lie D above the mean in total. `balance` is h (n - h).
  EPISWEEP_LANES Real t(Real distance, Real balance, Int scale, const BoundConstants& constants) const {
    const Real far_mean = absolute(mean) + margin(constants);
    const Real squares =
        to_real(scale) * real_of(constants.scale_unit * 0.99999F) - size * far_mean * far_mean;
    const Real within =
        squares * balance - real_of(1.0005F) * distance * distance * size;  // times the balance
    return choose(within > balance,
                  real_of(1.005F) * size * distance * rough_inverse_root(larger(within, balance)),
                  real_of(kUnbounded));
  }
};

// The mean rule labels the cells. One within rounding of the mean may be on either side.
struct TBound {
  Sample sample;
  Int above_mean;
  Int below_mean;
  CellSums<2> surely_high;
  Int maybe_high;

  EPISWEEP_LANES static TBound start(const CellSums<2>& all, const BoundConstants& constants) {
    const Sample sample = Sample::of(all);
    const Real margin = sample.margin(constants) + real_of(1);
    return {sample, to_int(sample.mean + margin), to_int(sample.mean - margin), CellSums<2>::zero(),
            int_of(0)};
  }

  EPISWEEP_LANES void add(const CellSums<2>& cell, const BoundConstants& /*constants*/) {
    const Int count = cell.channel[0];
    const auto is_high = cell.sum() > count * above_mean;
    for (int i = 0; i < 2; ++i) {
      surely_high.channel[i] =
          choose(is_high, surely_high.channel[i] + cell.channel[i], surely_high.channel[i]);
    }
    maybe_high = choose(cell.sum() > count * below_mean, maybe_high + count, maybe_high);
  }

  EPISWEEP_LANES Real finish(Int scale, const BoundConstants& constants, int /*split*/) const {
    const Real one = real_of(1);
    const Real size = sample.size;
    const Real sure = to_real(surely_high.channel[0]);
    const Real maybe = to_real(maybe_high);
    const Real distance = to_real(surely_high.sum()) - sure * sample.mean +
                          (maybe - sure) * to_real(above_mean - below_mean) +
                          size * absolute(sample.mean) * real_of(0x1p-20F) + real_of(constants.sum_error);
    const Real fewest = larger(sure, one);
    const Real most = smaller(maybe, size - one);
    const Real balance = larger(smaller(fewest * (size - fewest), most * (size - most)), one);
    return sample.t(distance, balance, scale, constants);
  }
};

// After EM any cell may be high. No split has a larger D than that of the cells above the mean. By
// Cauchy-Schwarz, D^2 is also at most h Q, where Q is those cells' sum of squares about the mean. The two
// limits meet at h = D^2 / Q, where the sum of squares between the groups is Q / (1 - h / n). The same holds
// for the low group.
struct AnySplitTBound {
  Sample sample;
  Real excess;
  Real squares;
  Real squares_above;

  EPISWEEP_LANES static AnySplitTBound start(const CellSums<2>& all, const BoundConstants& /*constants*/) {
    return {Sample::of(all), real_of(0), real_of(0), real_of(0)};
  }

  EPISWEEP_LANES void add(const CellSums<2>& cell, const BoundConstants& /*constants*/) {
    const Real count = to_real(cell.channel[0]);
    const Real distance = less_product(to_real(cell.sum()), count, sample.mean);
    const Real each = distance * rough_inverse(larger(count, real_of(1)));
    const Real above = larger(distance, real_of(0));
    excess = excess + above;
    squares = plus_product(squares, distance, each);
    squares_above = plus_product(squares_above, above, each);
  }

  EPISWEEP_LANES Real finish(Int scale, const BoundConstants& constants, int /*split*/) const {
    // (x + e)^2 <= 1.01 x^2 + 101 e^2, and the rest of the factor is for the rough inverse.
    const Real margin = sample.margin(constants);
    const Real rounding = real_of(101) * sample.size * margin * margin + real_of(2e-4F) * squares;
    const Real distance = real_of(1.0002F) * excess + sample.size * margin;
    const Real even = distance * distance / sample.size;
    const Real inflation = real_of(1.015F);
    const Real corner = larger(at_corner(inflation * squares_above + rounding, even),
                               at_corner(inflation * (squares - squares_above) + rounding, even));
    return sample.t(root(smaller(corner, inflation * squares + rounding)), sample.size, scale, constants);
  }

  EPISWEEP_LANES static Real at_corner(Real side, Real even) {
    const Real rest = side - even;
    return choose(rest > side * real_of(0.001F), side * (side / rest), real_of(kUnbounded));
  }
};

// The sum channel holds the split's martingale residuals, which add up to U. The counts by time bin bound V
// from below (see LogRankWeights).
struct LogRankBound {
  Int excess;
  Int high[kTimeBins];
  Int low[kTimeBins];

  EPISWEEP_LANES static LogRankBound start(const CellSums<kTimeBins + 1>& /*all*/,
                                           const BoundConstants& /*constants*/) {
    LogRankBound bound;
    bound.excess = int_of(0);
    for (int bin = 0; bin < kTimeBins; ++bin) bound.high[bin] = bound.low[bin] = int_of(0);
    return bound;
  }

  EPISWEEP_LANES void add(const CellSums<kTimeBins + 1>& cell, const BoundConstants& constants) {
    const auto margin = static_cast<int>(constants.sum_error + constants.sum_tolerance) + 1;
    excess = excess + larger(cell.sum(), int_of(0));
    for (int bin = 1; bin < kTimeBins; ++bin) {
      high[bin] = choose(cell.sum() > int_of(margin), high[bin] + cell.channel[bin], high[bin]);
      low[bin] = choose(cell.sum() < int_of(-margin), low[bin] + cell.channel[bin], low[bin]);
    }
  }

  EPISWEEP_LANES Real finish(Int /*scale*/, const BoundConstants& constants, int split) const {
    Int high_at_risk = int_of(0);
    Int low_at_risk = int_of(0);
    Real variance = real_of(0);
    for (int bin = kTimeBins - 1; bin > 0; --bin) {
      high_at_risk = high_at_risk + high[bin];
      low_at_risk = low_at_risk + low[bin];
      const float* weights = &constants.variance_weights[2 * (split * kTimeBins + bin)];
      const Real h = to_real(high_at_risk);
      const Real l = to_real(low_at_risk);
      variance = variance + real_of(weights[0]) * h * l + real_of(weights[1]) * smaller(h, l);
    }
    const Real distance = to_real(excess) + real_of(constants.sum_error);
    return choose(variance > real_of(1),
                  real_of(1.0001F) * distance * distance / larger(variance, real_of(1)), real_of(kUnbounded));
  }
};

template <BoundKind kKind>
using Bound =
    std::conditional_t<kKind == BoundKind::log_rank, LogRankBound,
                       std::conditional_t<kKind == BoundKind::t, TBound,
                                          std::conditional_t<kKind == BoundKind::any_split_t, AnySplitTBound,
                                                             AccuracyBound<kKind>>>>;

// Gathers a combination's bounds and compares them with cutoffs from `screen_cutoffs`. Ties pass.
struct Verdict {
  Real lead;
  Real sum;

  EPISWEEP_LANES static Verdict start() { return {real_of(-1), real_of(0)}; }

  EPISWEEP_LANES void add(Real bound, float cutoff) {
    lead = larger(lead, bound - real_of(cutoff));
    sum = sum + bound;
  }

  // Not negative if the combination passes.
  EPISWEEP_LANES Real finish(float sum_cutoff) const { return larger(lead, sum - real_of(sum_cutoff)); }
};
