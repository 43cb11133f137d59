#include "io/read_text.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;

std::string trait_table(const std::vector<std::string>& traits) {
  std::string text = "a,ill\n";
  for (const std::string& trait : traits) text += "0," + trait + '\n';
  return text;
}

TEST(Trait, TheUsualCodingsNeedNoCaseLabel) {
  for (const auto& traits : std::vector<std::vector<std::string>>{{"1", "0", "1.0"},
                                                                  {"2", "1", "2"},
                                                                  {"TRUE", "FALSE", "true"},
                                                                  {"Case", "control", "case"},
                                                                  {"affected", "unaffected", "affected"}}) {
    EXPECT_THAT(read_text(trait_table(traits)).phenotype.is_case, ElementsAre(1, 0, 1)) << traits.front();
  }
}

TEST(Trait, MissingValuesNeverBecomeControls) {
  const Cohort cohort = read_text(trait_table({"NA", "1", "-9", "", "0", ".", "-9.0"}));
  EXPECT_THAT(cohort.ids, ElementsAre("2", "5"));
  EXPECT_THAT(cohort.phenotype.is_case, ElementsAre(1, 0));
}

TEST(Trait, OtherCodingsNeedACaseLabel) {
  const std::string text = trait_table({"mild", "severe"});
  EXPECT_THAT(reading(text), refuses("column 'ill'", "`case`", "'mild', 'severe'"));
  EXPECT_THAT(reading(text, settings(&Config::case_label, "bad")), refuses("'bad'", "'mild', 'severe'"));
  EXPECT_THAT(read_text(text, settings(&Config::case_label, "Severe")).phenotype.is_case, ElementsAre(0, 1));
}

TEST(Trait, ACaseLabelOverridesTheUsualCoding) {
  EXPECT_THAT(read_text(trait_table({"1", "2"}), settings(&Config::case_label, "1")).phenotype.is_case,
              ElementsAre(1, 0));
}

TEST(Trait, NeedsExactlyTwoValues) {
  EXPECT_THAT(reading(trait_table({"NA", "-9"})), refuses("no subject has a trait"));
  EXPECT_THAT(reading(trait_table({"1", "NA", "1"})), refuses("one class only", "'1'"));
  EXPECT_THAT(reading(trait_table({"1", "2", "0", "1", "2"})),
              refuses("line 4", "more than two values", "`trait`"));
}

}  // namespace
}  // namespace episweep::test
