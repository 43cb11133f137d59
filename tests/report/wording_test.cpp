#include "report/example.hpp"
#include "report/sections/sections.hpp"
#include "report/sections/verdict.hpp"

namespace episweep::report {
namespace {

using testing::HasSubstr;
using testing::Not;

Model interacting(const std::vector<std::string>& variants) {
  Model model = make_model(variants);
  model.details->interaction = {.statistic = 40, .df = 4, .log10_p = -7.4, .log10_adjusted_p = -5};
  model.details->cautious_interaction = model.details->interaction;
  return model;
}

class Wording : public Example {
 protected:
  std::string headline() const { return words(verdict(findings).headline); }
  std::string whole() const { return words(answer(findings)); }
};

TEST_F(Wording, NothingIsSupportedWithoutPermutations) {
  EXPECT_EQ(headline(), "The best model is rs1 and rs2, but nothing shows yet that it is real");
  EXPECT_THAT(whole(), HasSubstr("Not tested. Run again with --permutations 1000"));
  set_best(interacting({"rs1", "rs2"}));
  EXPECT_THAT(headline(), HasSubstr("not yet tested against chance"));
  EXPECT_FALSE(verdict(findings).is_supported);
}

TEST_F(Wording, NineteenPermutationsAreTheFewestThatCanTell) {
  permute(18, 0);
  EXPECT_EQ(significance(results), Significance::too_few_permutations);
  permute(19, 0);
  EXPECT_EQ(significance(results), Significance::present);
  permute(19, 1);
  EXPECT_EQ(significance(results), Significance::absent);
}

TEST_F(Wording, ARawInteractionPValueClaimsNothing) {
  permute(999, 0);
  EXPECT_EQ(headline(), "Evidence of an association, but not of an interaction between rs1 and rs2");
  EXPECT_THAT(whole(), HasSubstr("p = 0.001, or 0.19 after adjustment for 190 combinations"));
  EXPECT_THAT(whole(), HasSubstr("A main effect alone would also pass this test"));
  EXPECT_THAT(whole(), HasSubstr("optimistic"));
}

TEST_F(Wording, AnInteractionNeedsBothTests) {
  set_best(interacting({"rs1", "rs2"}));
  permute(999, 3);
  EXPECT_EQ(headline(), "Evidence of an interaction between rs1 and rs2");
  permute(999, 299);
  EXPECT_EQ(headline(), "No evidence that the best model is better than chance");
  EXPECT_THAT(whole(), HasSubstr("299 of 999 shuffled data sets"));
}

TEST_F(Wording, AClaimMustSurviveTheCautiousTest) {
  Model model = interacting({"rs1", "rs2"});
  model.details->cautious_interaction->log10_adjusted_p = -1;
  set_best(model);
  permute(999, 0);
  EXPECT_THAT(headline(), HasSubstr("but not of an interaction"));
  EXPECT_THAT(
      whole(),
      HasSubstr(
          "(χ² = 40.0, 4 df). A claim must also hold without the thin cells, where the adjusted p is 0.1."));
}

TEST_F(Wording, ALinearModelHasAnFTest) {
  cohort.phenotype = {.kind = TraitKind::quantitative,
                      .name = "y",
                      .is_case = {},
                      .values = {1, 2, 3, 4},
                      .entry = {},
                      .covariates = {}};
  EXPECT_THAT(whole(), HasSubstr("190 combinations (F test, 4 df)."));
  EXPECT_THAT(words(methods_section(findings)), HasSubstr("tested by the F test of the full cell model"));
}

TEST_F(Wording, BeatingTheMainEffectsNullIsNoInteraction) {
  config.permutation_null = PermutationNull::main_effects;
  permute(999, 0);
  EXPECT_THAT(headline(), HasSubstr("beats the main-effects null, but not the interaction test"));
  EXPECT_THAT(whole(), Not(HasSubstr("A main effect alone would also pass")));
}

TEST_F(Wording, OneVariantIsAMainEffect) {
  set_best(make_model({"rs1"}));
  permute(99, 0);
  EXPECT_EQ(headline(), "Evidence of an association, best described by rs1 alone");
}

TEST_F(Wording, NamesAnInteractionThatIsNotTheBestModel) {
  results.orders[0].top.push_back(interacting({"rs3", "rs4"}));
  EXPECT_THAT(whole(), HasSubstr("1 other listed model: rs3 and rs4 (adjusted p = 1×10⁻⁵)"));
}

TEST_F(Wording, WarnsOfLinkageProxiesAndSparseCellsWhereThereAreAny) {
  EXPECT_THAT(whole(), Not(testing::ContainsRegex("r²|proxy|fewer than")));
  Model model = make_model({"rs1", "rs2"});
  model.details->pairs[0] = {.variants = {0, 1}, .r2 = 0.85, .distance = 12'000};
  model.details->proxy_group = 1;
  model.details->cells[8].outcomes = {};
  set_best(model);
  model.variants[1] = "rs2b";
  results.orders[0].top.push_back(model);
  EXPECT_THAT(whole(), HasSubstr("rs1 and rs2 are linked (r² = 0.85, 12.0 kb apart)"));
  EXPECT_THAT(whole(), HasSubstr("proxy group with 1 other model"));
  EXPECT_THAT(whole(), HasSubstr("1 of the 9 cells holds fewer than 5 subjects"));
}

TEST_F(Wording, AModelWithoutDetailsIsUntested) {
  Model model = make_model({"rs1", "rs2"});
  model.details.reset();
  set_best(model);
  EXPECT_THAT(report(), HasSubstr("the test could not be computed"));
}

TEST_F(Wording, MethodsGiveTheSettingsButNoDirectory) {
  config.table = "/home/someone/study.tsv";
  config.seed = 77;
  permute(1000, 0);
  const std::string text = words(methods_section(findings));
  EXPECT_THAT(text, HasSubstr("all 190 combinations of order 2 among"));
  EXPECT_THAT(text,
              HasSubstr("Scores were balanced accuracies. Cells were labelled from tables completed by EM"));
  EXPECT_THAT(text, HasSubstr("10-fold cross-validation (1 random partition, seed 77)"));
  EXPECT_THAT(text, HasSubstr("1,000 permutations"));
  EXPECT_THAT(text, HasSubstr("study.tsv"));
  EXPECT_THAT(text, Not(HasSubstr("someone")));
}

TEST_F(Wording, DroppedSubjectsAreCountedButNotNamed) {
  cohort.dropped_subjects.push_back({"with a missing genotype", {}});
  cohort.dropped_subjects[0].names.push_back("patient7");
  EXPECT_THAT(report(), HasSubstr("1 subject with a missing genotype"));
  EXPECT_THAT(report(), Not(HasSubstr("patient7")));
}

TEST_F(Wording, AHugeReportIsCutAndSaysSo) {
  set_best(make_model({std::string(100'000, 'a'), std::string(100'000, '<')}));
  results.orders[0].top.resize(kMaxTop, {.variants = {"rs3", "rs4"}});
  cohort.dropped_variants.push_back({"with one level", {}});
  for (int i = 0; i < 50'000; ++i) cohort.dropped_variants[0].names.push_back("rs9");
  const std::string html = report();
  EXPECT_LT(html.size(), 100'000U);
  EXPECT_THAT(html, HasSubstr("The first 100 of 100,000 models"));
  EXPECT_THAT(html, HasSubstr("50,000 variants with one level"));
}

}  // namespace
}  // namespace episweep::report
