#include "report/figures/figures.hpp"

#include "report/example.hpp"
#include "report/figures/cell_bars.hpp"
#include "report/figures/grid_layout.hpp"
#include "report/figures/network.hpp"
#include "report/sections/sections.hpp"
#include "report/svg/plot.hpp"

namespace episweep::report {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Figures = Example;

std::string labels(const Axis& axis) {
  std::string text;
  for (const Tick& tick : axis.ticks) text += tick.label + ' ';
  return text;
}

TEST(Axis, CoversItsRangeWithRoundTicks) {
  EXPECT_EQ(labels(number_axis("", 0.47, 0.63)), "0.45 0.5 0.55 0.6 0.65 ");
  EXPECT_EQ(labels(number_axis("", 0, 1)), "0 0.2 0.4 0.6 0.8 1 ");
  EXPECT_EQ(labels(number_axis("", -1.2, 3)), "-2 -1 0 1 2 3 ");
  EXPECT_EQ(labels(number_axis("", 0, 2, 1)), "0 1 2 ");
}

TEST(Axis, HasALengthEvenForOneValue) {
  for (const double value : {0.0, 0.5, -3.0, 1e10}) {
    const Axis axis = number_axis("", value, value);
    EXPECT_NEAR(axis.share(value), 0, 0.2) << value;
  }
}

TEST(GridLayout, NestsTheFirstTwoVariantsInPanelsOfTheOthers) {
  const GridLayout layout(make_model({"a", "b", "c", "d"}).details->variants);
  const Box first = layout.cell(std::array{0, 0, 0, 0});
  EXPECT_EQ(layout.cell(std::array{1, 0, 0, 0}).x, first.right());
  EXPECT_EQ(layout.cell(std::array{0, 1, 0, 0}).y, first.bottom());
  EXPECT_GT(layout.cell(std::array{0, 0, 1, 0}).x, layout.cell(std::array{2, 0, 0, 0}).right());
  EXPECT_GT(layout.cell(std::array{0, 0, 0, 1}).y, layout.cell(std::array{0, 2, 0, 0}).bottom());
  EXPECT_EQ(layout.cell(std::array{2, 2, 2, 2}).right(), layout.panel(2, 2).right());
}

TEST(CellBars, ShareOneScale) {
  const std::vector<Cell> cells = {{.levels = {0}, .outcomes = {.subjects = 50, .cases = 40}},
                                   {.levels = {1}, .outcomes = {.subjects = 20, .cases = 0}}};
  Drawing drawing;
  const CellBars bars(cells, TraitKind::two_class);
  for (const Cell& cell : cells) bars.draw(drawing, {0, 0, 70, 114}, cell.outcomes);
  EXPECT_THAT(attributes(drawing.svg(""), "<rect x", "height"), ElementsAre("100.0", "25.0", "0.0", "50.0"));
}

TEST(CellBars, MeansStartFromThatOfAllSubjects) {
  const std::vector<Cell> cells = {{.levels = {0}, .outcomes = {.subjects = 10, .mean = 14}},
                                   {.levels = {1}, .outcomes = {.subjects = 40, .mean = 9}}};
  Drawing drawing;
  const CellBars bars(cells, TraitKind::quantitative);
  for (const Cell& cell : cells) bars.draw(drawing, {0, 0, 70, 80}, cell.outcomes);
  EXPECT_THAT(attributes(drawing.svg(""), "<rect x", "y"), ElementsAre("0.0", "40.0"));
  EXPECT_THAT(attributes(drawing.svg(""), "<rect x", "height"), ElementsAre("40.0", "10.0"));
}

TEST_F(Figures, TheGridShadesTheHighCells) {
  // Five cells and the legend.
  EXPECT_EQ(attributes(cell_grid(results.best, findings), kWarmTint, "x").size(), 6U);
}

TEST_F(Figures, BeyondOrderFourATableListsTheLargestCells) {
  set_best(make_model({"a", "b", "c", "d", "e"}));
  EXPECT_TRUE(cell_grid(results.best, findings).empty());
  EXPECT_THAT(words(model_section(results.best, findings)), HasSubstr("The 81 largest of 243 cells"));
}

TEST_F(Figures, SurvivalFallsInStepsAboveTheNumbersAtRisk) {
  // One subject at low risk, three at high risk of whom one enters late, and one untyped.
  cohort.phenotype.is_case = {1, 1, 0, 0, 1};
  cohort.phenotype.values = {3, 4, 10, 8, 10};
  cohort.phenotype.entry = {0, 0, 0, 4, 0};
  const std::vector<std::string> levels = {"A/A", "A/G", "G/G"};
  cohort.variables = {Variable("rs1", levels, std::vector<std::uint8_t>{0, 1, 2, 0, 3}),
                      Variable("rs2", levels, std::vector<std::uint8_t>{0, 1, 2, 2, 1})};
  results.best.details->high.curve = {{0, 1}, {5, 0.5}, {10, 0.5}};
  EXPECT_EQ(attributes(survival_curves(results.best, findings), kWarm, "points").front(),
            "68.0,54.0 68.0,54.0 68.0,54.0 308.0,54.0 308.0,189.0 548.0,189.0 548.0,189.0 ");
  std::string text = words(survival_curves(results.best, findings));
  std::erase(text, '\n');
  EXPECT_THAT(text, HasSubstr("At riskHigh222221Low110000"));  // at 0, 2, ..., 10
}

TEST_F(Figures, TheHistogramHoldsEveryPermutation) {
  EXPECT_TRUE(permutation_histogram(findings).empty());
  permute(100, 20);
  const Markup figure = permutation_histogram(findings);
  // The last is the legend's.
  EXPECT_THAT(attributes(figure, std::string("fill=\"") + kLightGrey, "height"),
              ElementsAre("210.0", "52.5", "13.0"));
}

TEST_F(Figures, TheNetworkSkipsProxiesAndStopsWhenFull) {
  std::vector<Model>& top = results.orders[0].top;
  top.push_back(make_model({"rs1", "proxy"}));
  top.back().details->proxy_group = 1;
  for (int i = 0; i < 15; ++i) top.push_back(make_model({"rs1", "other" + std::to_string(i)}));
  const Network network(results);
  ASSERT_EQ(network.nodes.size(), Network::kMostNodes);
  EXPECT_EQ(network.nodes[2].name, "other0");
  EXPECT_EQ(network.edges.size(), 11U);
}

}  // namespace
}  // namespace episweep::report
