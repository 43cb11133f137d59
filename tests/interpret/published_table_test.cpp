#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "interpret/interpreted.hpp"

// Table 3 of the missing-genotype paper: SMPD2_3, which varies fastest, and GATA3_2.
namespace episweep::test {
namespace {

struct PrintedRow {
  double cases;
  double controls;
  double odds_ratio;
  double low;
  double high;
};

constexpr std::array<PrintedRow, 9> kAvailable = {{{57, 35, 1.133, 0.778, 1.651},
                                                   {30, 27, 0.773, 0.476, 1.255},
                                                   {5, 2, 1.74, 0.341, 8.869},
                                                   {75, 70, 0.746, 0.572, 0.972},
                                                   {42, 26, 1.124, 0.716, 1.765},
                                                   {4, 1, 2.783, 0.314, 24.701},
                                                   {39, 9, 3.015, 1.498, 6.071},
                                                   {8, 13, 0.428, 0.181, 1.012},
                                                   {3, 0, INFINITY, 0, 0}}};
constexpr std::array<PrintedRow, 9> kCompleted = {{{62.1, 35.8, 1.146, 0.787, 1.67},
                                                   {32.2, 28.7, 0.743, 0.459, 1.201},
                                                   {5.2, 2, 1.706, 0.33, 8.823},
                                                   {81.1, 70.6, 0.76, 0.582, 0.993},
                                                   {44.7, 27.2, 1.089, 0.694, 1.708},
                                                   {4.2, 1, 2.75, 0.3, 25.214},
                                                   {42.8, 9.1, 3.119, 1.542, 6.309},
                                                   {8.6, 13.6, 0.421, 0.179, 0.992},
                                                   {3.2, 0, INFINITY, 0, 0}}};
constexpr std::array kIsHigh = {true, false, true, false, true, true, true, false, true};

PairStudy published_study() {
  PairStudy study;
  for (int cell = 0; cell < 9; ++cell)
    study.add(cell % 3, cell / 3, kAvailable[cell].cases, kAvailable[cell].controls);
  // The paper does not list its 21 cases and 5 controls with missing calls. Of all ways to spread them over
  // the patterns, only this one gives its completed counts.
  study.add(0, 3, 7, 1);
  study.add(1, 3, 2, 3);
  study.add(3, 0, 3, 1);
  study.add(3, 1, 3, 0);
  study.add(3, 2, 2, 0);
  study.add(3, 3, 4, 0);
  return study;
}

void expect_printed_digits(const ModelDetails& details, const std::array<PrintedRow, 9>& rows) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    SCOPED_TRACE(i);
    const Cell& cell = details.cells.at(i);
    EXPECT_EQ(cell.high, kIsHigh[i]);
    EXPECT_EQ(cell.outcomes.cases, kAvailable[i].cases);
    EXPECT_EQ(cell.outcomes.controls(), kAvailable[i].controls);
    if (std::isinf(rows[i].odds_ratio)) {
      EXPECT_EQ(cell.odds_ratio, Effect{INFINITY});
      continue;
    }
    EXPECT_NEAR(cell.odds_ratio->estimate, rows[i].odds_ratio, 0.0005);
    EXPECT_NEAR(cell.odds_ratio->interval->low, rows[i].low, 0.0005);
    EXPECT_NEAR(cell.odds_ratio->interval->high, rows[i].high, 0.0005);
  }
}

TEST(PublishedTable, AvailableSubjects) {
  const ModelDetails details = published_study().details();
  expect_printed_digits(details, kAvailable);
  EXPECT_FALSE(details.cells[0].completed);
  EXPECT_EQ(details.high.outcomes, (Outcomes{.subjects = 150 + 73, .cases = 150}));
  EXPECT_EQ(details.low.outcomes, (Outcomes{.subjects = 113 + 110, .cases = 113}));
  EXPECT_NEAR(details.effect->estimate, 150.0 * 110 / (73 * 113), 1e-9);
}

TEST(PublishedTable, CompletedByEm) {
  const ModelDetails details = published_study().details(30);
  expect_printed_digits(details, kCompleted);
  for (std::size_t i = 0; i < kCompleted.size(); ++i) {
    EXPECT_NEAR(details.cells[i].completed->cases, kCompleted[i].cases, 0.05);
    EXPECT_NEAR(details.cells[i].completed->controls, kCompleted[i].controls, 0.05);
  }
}

}  // namespace
}  // namespace episweep::test
