#include "support/random_study.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <random>

namespace episweep::test {
namespace {

// The standard distributions differ between libraries; the generator does not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : generator_(seed) {}
  double uniform() { return static_cast<double>(generator_() >> 11) * 0x1p-53; }
  int chance(double probability) { return uniform() < probability ? 1 : 0; }
  int below(int count) { return static_cast<int>(uniform() * count); }

 private:
  std::mt19937_64 generator_;
};

std::vector<int> draw_variant(const StudyRecipe& recipe, int index, const std::vector<std::uint8_t>& is_case,
                              Random& random) {
  const auto is_every = [&](int period) { return period > 0 && index % period == period - 1; };
  const double maf = recipe.lowest_maf + (recipe.highest_maf - recipe.lowest_maf) * random.uniform();
  const bool counts_major_allele = random.chance(0.3) != 0;
  std::vector<int> calls;
  for (const std::uint8_t affected : is_case) {
    const double frequency = recipe.strong_effect && index % 7 == 3 ? (affected != 0 ? 0.9 : 0.05) : maf;
    int call = is_every(recipe.monomorphic_every) ? 0 : random.chance(frequency) + random.chance(frequency);
    if (counts_major_allele) call = 2 - call;
    const double missing = affected != 0 ? recipe.missing_in_cases : recipe.missing_in_controls;
    if (!is_every(recipe.complete_every) && random.chance(missing) != 0)
      call = recipe.missing_is_a_level ? 3 : -1;
    calls.push_back(call);
  }
  return calls;
}

RiskScores risk_of(const RandomStudy& study, const std::vector<std::uint8_t>& is_case) {
  switch (study.recipe.statistic) {
    case Statistic::mdr:
      return two_class_scores(is_case);
    case Statistic::cox:
      return residual_scores(CellRule::sum, Score::accuracy, study.residuals);
    case Statistic::gmdr:
      return residual_scores(CellRule::sum, Score::weighted_accuracy, study.residuals);
    case Statistic::qmdr:
      return residual_scores(CellRule::mean, Score::t, study.residuals);
    case Statistic::surv:
      break;
  }
  return log_rank_scores(study.times, is_case);
}

}  // namespace

RandomStudy::RandomStudy(const StudyRecipe& recipe) : recipe(recipe) {
  Random random(recipe.seed);
  const bool has_sizes = recipe.statistic != Statistic::mdr && recipe.statistic != Statistic::surv;
  std::vector<std::uint8_t> is_case;
  for (int s = 0; s < recipe.subjects; ++s) {
    is_case.push_back(random.chance(recipe.case_share));
    double size = recipe.heavy_tails ? std::pow(std::tan(std::numbers::pi / 2 * random.uniform()), 2)
                                     : random.uniform();
    if (recipe.few_values) size = 0.1 * (1 + random.below(3));
    times.push_back(size);
    residuals.push_back((is_case.back() != 0 ? 1 : -1) * (has_sizes ? size : 1) +
                        (has_sizes ? recipe.residual_offset : 0));
  }
  risk = risk_of(*this, is_case);

  for (int index = 0; index < recipe.variants; ++index) {
    const bool repeats =
        recipe.duplicate_every > 0 && index % recipe.duplicate_every == recipe.duplicate_every - 1;
    genotypes.push_back(repeats ? genotypes.back() : draw_variant(recipe, index, is_case, random));
  }
  for (const int levels : recipe.factor_levels) {
    std::vector<int> calls(recipe.subjects);
    for (int& call : calls)
      call = random.chance(recipe.missing_is_a_level ? 0 : recipe.missing_in_cases) != 0
                 ? -1
                 : random.below(levels);
    genotypes.insert(genotypes.begin() + 1, calls);
  }
  for (const std::vector<int>& calls : genotypes) {
    variables.emplace_back(std::to_string(variables.size()), std::vector<std::string>(kMaxFactorLevels),
                           std::vector<std::uint8_t>(calls.begin(), calls.end()));
  }

  folds.count = recipe.folds;
  folds.of_subject.assign(recipe.repeats, std::vector<std::uint16_t>(recipe.subjects));
  for (auto& repeat : folds.of_subject) {
    for (auto& fold : repeat)
      fold = random.below(recipe.uneven_folds ? 1 + random.below(recipe.folds) : recipe.folds);
  }
  std::array<int, 2> dealt{};
  for (int s = 0; s < recipe.subjects && recipe.stratified_folds; ++s)
    folds.of_subject[0][s] = dealt[is_case[s]]++ % recipe.folds;
}

std::string name_of(Statistic statistic) {
  return std::array{"mdr", "cox", "gmdr", "qmdr", "surv"}.at(static_cast<int>(statistic));
}

}  // namespace episweep::test
