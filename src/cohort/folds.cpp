#include "cohort/folds.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "episweep/error.hpp"

namespace episweep {
namespace {

std::uint64_t hash(std::string_view text, std::uint64_t seed) {
  return XXH64(text.data(), text.size(), seed);
}

// A quantitative trait has one stratum.
int stratum(const Cohort& cohort, int subject) {
  return cohort.phenotype.is_case.empty() ? 0 : cohort.phenotype.is_case[subject];
}

// Deals the controls and then the cases round the folds, each in the order of their hashed IDs. The cases
// start where the controls stop, which balances the folds overall as well as within each class.
std::vector<std::uint16_t> deal(const Cohort& cohort, int folds, std::uint64_t seed) {
  struct Card {
    std::uint64_t rank;
    int stratum;
    int subject;
  };
  std::vector<Card> cards(cohort.subjects());
  for (int i = 0; i < cohort.subjects(); ++i) cards[i] = {hash(cohort.ids[i], seed), stratum(cohort, i), i};
  std::ranges::sort(cards, {}, [&](const Card& card) {
    return std::tie(card.stratum, card.rank, cohort.ids[card.subject]);
  });

  std::vector<std::uint16_t> fold_of(cohort.subjects());
  for (int i = 0; i < cohort.subjects(); ++i)
    fold_of[cards[i].subject] = static_cast<std::uint16_t>(i % folds);
  return fold_of;
}

void require_one_per_fold(int count, std::string_view noun, int folds) {
  if (count >= folds) return;
  throw InputError(fmt::format(
      "There are fewer {} ({}) than folds ({}). {}.", noun, count, folds,
      count < 2 ? "Cross-validation needs at least 2" : fmt::format("Set `folds` to {} or less", count)));
}

Folds draw_folds(const Cohort& cohort, const Config& config) {
  if (cohort.phenotype.kind != TraitKind::two_class) {
    require_one_per_fold(cohort.subjects(), "subjects", config.folds);
  } else if (cohort.cases() <= cohort.controls()) {
    require_one_per_fold(cohort.cases(), "cases", config.folds);
  } else {
    require_one_per_fold(cohort.controls(), "controls", config.folds);
  }
  Folds folds{.count = config.folds, .of_subject = {}};
  for (int repeat = 0; repeat < config.repeats; ++repeat) {
    folds.of_subject.push_back(deal(cohort, config.folds, hash(std::to_string(repeat), config.seed)));
  }
  return folds;
}

Folds adopt_folds(const Cohort& cohort) {
  // Dropping subjects can empty a fold, so the rest are numbered afresh.
  const std::set<int> distinct(cohort.given_folds.begin(), cohort.given_folds.end());
  const std::vector<int> given(distinct.begin(), distinct.end());
  if (given.size() < 2 || given.size() > kMaxSplits) {
    throw InputError(
        fmt::format("{}: a `fold_column` needs 2 to {} distinct values among the analysed "
                    "subjects, and this has {}. Name another column, or leave it out to have folds drawn.",
                    cohort.given_folds_place, kMaxSplits, given.size()));
  }

  std::vector<std::uint16_t> fold_of(cohort.subjects());
  std::array<std::set<int>, 2> folds_of_class;
  for (int i = 0; i < cohort.subjects(); ++i) {
    fold_of[i] = std::ranges::lower_bound(given, cohort.given_folds[i]) - given.begin();
    folds_of_class[stratum(cohort, i)].insert(fold_of[i]);
  }
  for (const int is_case : {1, 0}) {
    if (cohort.phenotype.kind != TraitKind::two_class || folds_of_class[is_case].size() >= 2) continue;
    throw InputError(
        fmt::format("{}: all {} are in one fold, so its training set has none. Spread them over "
                    "the folds, or leave out `fold_column` to have folds drawn.",
                    cohort.given_folds_place, is_case == 1 ? "cases" : "controls"));
  }
  return {.count = static_cast<int>(given.size()), .of_subject = {std::move(fold_of)}};
}

}  // namespace

Folds assign_folds(const Cohort& cohort, const Config& config) {
  return cohort.given_folds.empty() ? draw_folds(cohort, config) : adopt_folds(cohort);
}

}  // namespace episweep
