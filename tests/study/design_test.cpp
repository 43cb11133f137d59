#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <set>

#include "simulate/population.hpp"
#include "study/studied.hpp"
#include "support/errors.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;

class StudyDesign : public Studied {
 protected:
  auto reading(const std::string& patch, const Flags& flags = {}) const {
    return [this, patch, flags] { design(patch, flags); };
  }
  static study::Design shipped(const std::string& name) {
    return study::read_design(EPISWEEP_SOURCE_DIR "/configs/studies/" + name,
                              settings_of({{"out", "unused"}}));
  }
};

TEST_F(StudyDesign, FactorsAreCrossedAndTheirLevelsWinOverSharedKeys) {
  dir.write("sizes.json", R"({"small": {"cases": 20, "group": "few"}, "usual": {}})");
  const study::Design read =
      design(R"({"scenarios": {"size": "sizes.json", "missing_rate": [0, [0.1, 0.2]]}})");
  ASSERT_EQ(read.grid.points.size(), 4);
  EXPECT_THAT(read.grid.points[1].levels, ElementsAre("small", "0.1 0.2"));
  EXPECT_THAT(read.grid.points[1].groups, ElementsAre("few", "0.1 0.2"));
  EXPECT_THAT(read.grid.points[1].scenario.missing_rate, ElementsAre(0.1, 0.2));
  EXPECT_EQ(read.grid.points[1].scenario.cases, 20);
  EXPECT_EQ(read.grid.points[2].scenario.cases, 60);
  EXPECT_THAT(read.grid.points[2].groups, ElementsAre("usual", "0"));
}

TEST_F(StudyDesign, EachDataSetHasItsOwnSeedWhichANewLevelLeavesAlone) {
  const study::Design two = design(R"({"scenarios": {"cases": [20, 30]}})");
  const study::Design three = design(R"({"scenarios": {"cases": [10, 20, 30]}})");
  const study::Design reseeded = design(R"({"scenarios": {"cases": [20, 30]}})", {{"seed", "2"}});
  EXPECT_EQ(two.data_set(1, 3).seed, three.data_set(2, 3).seed);
  const std::set seeds = {two.data_set(0, 0).seed, two.data_set(0, 1).seed, two.data_set(1, 0).seed,
                          reseeded.data_set(0, 0).seed};
  EXPECT_EQ(seeds.size(), 4);
}

TEST_F(StudyDesign, MistakesAreNamedWithTheirPlace) {
  EXPECT_THAT(reading(R"({"scenario": {}})"), refuses("design.json", "Did you mean `scenarios`"));
  EXPECT_THAT(reading(R"({"methods": ["mdr"]})"), refuses("design.json > methods", "JSON array"));
  EXPECT_THAT(reading(R"({"methods": {"a": {"mising": "em"}}})"), refuses("methods > a", "`missing`"));
  EXPECT_THAT(reading(R"({"methods": {"a": {"table": "t"}}})"), refuses("unknown key `table`"));
  EXPECT_THAT(reading(R"({"simulate": {"seed": 3}})"), refuses("simulate", "unknown key `seed`"));
  EXPECT_THAT(reading(R"({"scenarios": {"cases": []}})"), refuses("`cases` has no levels"));
  EXPECT_THAT(reading(R"({"scenarios": {"cases": [9, 9]}})"), refuses("lists 9 twice"));
  EXPECT_THAT(reading(R"({"scenarios": {"cases": [9, -1]}})"), refuses("scenario '-1'", "`cases` cannot be"));
  EXPECT_THAT(reading(R"({"scenarios": {"model": "absent.json"}})"), refuses("absent.json"));
  EXPECT_THAT(reading(R"({"scenarios": {"cases": [9], "size": {"a": {"cases": 8}}}})"),
              refuses("only one factor"));
  EXPECT_THAT(reading(R"({"scenarios": {"trait": ["survival", "quantitative"]}})"),
              refuses("kinds of `trait`"));
  EXPECT_THAT(reading(R"({"baseline": "em"})"), refuses("`baseline`", "one of: default"));
  EXPECT_THAT(reading("{}", {{"pool", "model"}}), refuses("`pool`", "'model'"));
  EXPECT_THAT(reading("{}", {{"replicates", "0"}}), refuses("replicates", "from 1"));
}

TEST_F(StudyDesign, AMisplacedKeyIsToldWhereItBelongs) {
  EXPECT_THAT(reading(R"({"cases": 9})"), refuses("`cases`", "Move it to `simulate`"));
  EXPECT_THAT(reading(R"({"run": {"missing_rate": 0.1}})"), refuses("> run", "Move it to `simulate`"));
  EXPECT_THAT(reading(R"({"scenarios": {"folds": [3, 5]}})"), refuses("`folds`", "Move it to `run`"));
  EXPECT_THAT(reading(R"({"scenarios": {"a": {"b": {"seed": 1}}}})"), refuses("a > b", "top level"));
  EXPECT_THAT(reading(R"({"scenarios": {"people": [9]}})"), refuses("Use one of: cases, controls"));
  EXPECT_THAT(reading(R"({"scenarios": {"cases": 9}})"), refuses("Write [9]"));
  EXPECT_THAT(reading(R"({"scenarios": {"trait": "survival"}})"), refuses(R"(Write ["survival"])"));
  EXPECT_THAT(reading(R"({"scenarios": {"penetrance": [0, 0.1, 0]}})"), refuses("a whole table"));
}

TEST_F(StudyDesign, AKeyNeedsAnEffectOnOneScenarioOnly) {
  const study::Design read =
      design(R"({"simulate": {"linkage_block": 2}, "scenarios": {"linkage": [0, 0.5]}})");
  EXPECT_THAT(study::flags_of(read.grid.points[0].scenario), Not(testing::HasSubstr("linkage")));
  EXPECT_EQ(read.grid.points[1].scenario.linkage_block, 2);
  EXPECT_NO_THROW(design(R"({"scenarios": {"model": {"planted": {}, "noise": {"penetrance": null}}}})"));
  EXPECT_NO_THROW(design(R"({"simulate": {"trait": "survival"},
                             "scenarios": {"error_scale": [1, 2], "time_model": ["cox", "weibull"]}})"));
  EXPECT_THAT(reading(R"({"simulate": {"linkage_block": 2}, "scenarios": {"cases": [9, 10]}})"),
              refuses("`linkage_block` applies only"));
  EXPECT_THAT(
      reading(
          R"({"scenarios": {"ld": {"a": {"linkage_block": 2}, "b": {"linkage": 1, "linkage_block": 2}}}})"),
      refuses("ld > a", "applies only"));
}

TEST_F(StudyDesign, RefusesANameThatPromisesAnotherMethod) {
  EXPECT_THAT(reading(R"({"methods": {"gmdr": {}}})"), refuses("`method` mdr", R"("method": "gmdr")"));
  EXPECT_THAT(reading(R"({"methods": {"mode": {}}})"), refuses("`missing` em", R"("missing": "mode")"));
  EXPECT_NO_THROW(design(R"({"methods": {"mdr": {}, "em": {}, "mode": {"missing": "mode"}}})"));
}

TEST_F(StudyDesign, RefusesAMethodThatIsGivenTwiceAndEndlessNesting) {
  const auto reading_text = [&](const std::string& text) {
    return
        [file = dir.write("raw.json", text)] { study::read_design(file, settings_of({{"out", "unused"}})); };
  };
  EXPECT_THAT(reading_text(R"({"methods": {"a": {}, "a": {}}})"), refuses("`a` is given twice"));
  EXPECT_THAT(reading_text(R"({"title": )" + std::string(100'000, '[')), refuses("nested"));
}

TEST_F(StudyDesign, RefusesAMethodThatWouldAlwaysFail) {
  EXPECT_THAT(reading(R"({"run": {"method": "qcox"}})"), refuses("qcox", "`trait`"));
  EXPECT_THAT(reading(R"({"simulate": {"trait": "quantitative"}, "run": {"method": "mdr"}})"),
              refuses("to qmdr"));
  EXPECT_THAT(reading(R"({"run": {"covariates": "z"}})"), refuses("`covariate_effect`"));
  EXPECT_THAT(reading(R"({"run": {"orders": 7}})"), refuses("order 7 of 6"));
  EXPECT_THAT(reading(R"({"scenarios": {"cases": [9, 2]}})"), refuses("scenario '2'", "3 `folds`"));
  EXPECT_THAT(reading(R"({"methods": {"a": {"missing": "mode", "em_iterations": 2}}})"),
              refuses("method 'a'", "em_iterations"));
}

TEST_F(StudyDesign, RefusesOversizedGrids) {
  std::vector<int> values(1000);
  std::iota(values.begin(), values.end(), 10);
  EXPECT_THAT(
      reading(fmt::format(R"({{"scenarios": {{"cases": {0}, "controls": {0}, "variants": {0}}}}})", values)),
      refuses("limit of 10000 scenarios"));
  EXPECT_THAT(reading(R"({"scenarios": {"cases": [9, 10]}})", {{"replicates", "4000000"}}),
              refuses("`replicates` to 2500000"));
  EXPECT_THAT(reading(R"({"simulate": {"cases": 1000000, "variants": 1000000}})"),
              refuses("`variants`", "limit"));
}

TEST_F(StudyDesign, EveryShippedDesignIsValid) {
  int designs = 0;
  for (const auto& file : std::filesystem::directory_iterator(EPISWEEP_SOURCE_DIR "/configs/studies")) {
    if (file.is_directory()) continue;
    EXPECT_NO_THROW(shipped(file.path().filename())) << file;
    ++designs;
  }
  EXPECT_GE(designs, 9);
}

TEST_F(StudyDesign, ThePapersModelsHaveTheirStatedPrevalenceAndHeritability) {
  const std::map<std::string, double> stated = {{"1", 0.05},   {"2", 0.025}, {"3", 0.062},
                                                {"4", 0.0536}, {"5", 0.026}, {"6", 0.0175}};
  for (const study::GridPoint& point : shipped("missing-genotypes.json").grid.points) {
    EXPECT_NEAR(prevalence(point.scenario), stated.at(point.levels[0]), 1e-4);
  }
  std::map<std::string, std::set<std::string>> models;
  for (const study::GridPoint& point : shipped("survival.json").grid.points) {
    const std::string group =
        fmt::format("MAF {} h2 {:.2g}", point.scenario.causal_maf, heritability(point.scenario));
    EXPECT_EQ(point.groups[2], group);
    models[group].insert(point.levels[2]);
  }
  EXPECT_THAT(models, testing::AllOf(testing::SizeIs(8),
                                     testing::Each(testing::Pair(testing::_, testing::SizeIs(5)))));
}

TEST_F(StudyDesign, TheDocsHaveARowForEveryOption) {
  study::Options options;
  for (const Key& key : study::option_keys(options)) {
    EXPECT_THAT(read_file(EPISWEEP_SOURCE_DIR "/docs/study.md"),
                testing::HasSubstr("\n| `" + key.name + "` |"));
  }
}

}  // namespace
}  // namespace episweep::test
