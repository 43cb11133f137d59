#include "engine/summary.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "cpu/exact_scorer.hpp"
#include "score/scorer.hpp"

namespace episweep {
namespace {

using HeldOutSubjects = std::vector<std::vector<int>>;  // [split]

// Only the log-rank test needs to know the subjects; the other scores follow from the tables.
HeldOutSubjects subjects_to_label(const Study& study) {
  if (study.score != Score::log_rank) return {};
  HeldOutSubjects subjects(study.splits());
  for (int repeat = 0; repeat < study.repeats; ++repeat) {
    for (int s = 0; s < study.subjects; ++s) subjects[study.held_out_split(repeat, s)].push_back(s);
  }
  return subjects;
}

// Pools held-out subjects, each labelled by a model that was trained without it, into one score for each
// repeat. Threads may add different splits at once.
class TestScore {
 public:
  TestScore(const Study& study, const HeldOutSubjects& subjects)
      : study_(study),
        subjects_(subjects),
        groups_(study.splits()),
        sides_(subjects.empty() ? 0 : study.repeats, std::vector<Side>(study.subjects)) {}

  void add(const ExactScorer& scorer, int split) {
    groups_[split] = scorer.held_out(split);
    if (sides_.empty()) return;
    std::vector<Side>& sides = sides_[split / study_.folds];
    for (const int s : subjects_[split]) sides[s] = scorer.side(split, s);
  }

  double mean() const {
    double sum = 0;
    for (int repeat = 0; repeat < study_.repeats; ++repeat) sum += score(repeat);
    return sum / study_.repeats;
  }

 private:
  double score(int repeat) const {
    if (!sides_.empty()) return score_subjects(study_, [&](int s) { return sides_[repeat][s]; });
    Group low;
    Group high;
    for (const auto& fold : std::span(groups_).subspan(repeat * study_.folds, study_.folds)) {
      low.add(fold[0]);
      high.add(fold[1]);
    }
    return score_groups(study_, high, low);
  }

  const Study& study_;
  const HeldOutSubjects& subjects_;
  std::vector<std::array<Group, 2>> groups_;  // [split]
  std::vector<std::vector<Side>> sides_;      // [repeat][subject]
};

// Adds the splits that the model won to `of_winners`.
Model describe(const Problem& problem, const Combination& combination, const Leaderboard& leaderboard,
               const HeldOutSubjects& held_out, ExactScorer& scorer, TestScore& of_winners) {
  const Study& study = problem.study();
  scorer.fit(combination);
  Model model;
  for (const int variable : combination) model.variants.push_back(problem.variables()[variable].name());
  model.typed = static_cast<int>(scorer.typed());
  model.train = mean_score(scorer.training_scores().data(), study.splits());
  model.overall = scorer.overall_score();
  TestScore test(study, held_out);
  for (int split = 0; split < study.splits(); ++split) {
    test.add(scorer, split);
    if (leaderboard.winners()[split].combination != combination) continue;
    ++model.cvc;
    of_winners.add(scorer, split);
  }
  model.test = test.mean();
  return model;
}

}  // namespace

OrderResult summarise_order(const Problem& problem, int order, const Leaderboard& leaderboard) {
  const Study& study = problem.study();
  std::map<Combination, Model> models;
  for (const auto& entry : leaderboard.winners()) models[entry.combination];
  for (const auto& entry : leaderboard.top()) models[entry.combination];

  const HeldOutSubjects held_out = subjects_to_label(study);
  TestScore of_winners(study, held_out);
  tbb::enumerable_thread_specific<ExactScorer> scorers(std::cref(problem), problem.max_cells(order));
  tbb::parallel_for_each(models.begin(), models.end(), [&](auto& model) {
    model.second = describe(problem, model.first, leaderboard, held_out, scorers.local(), of_winners);
  });

  OrderResult result;
  result.order = order;
  result.combinations = problem.combinations(order).value();
  // max_element keeps the first of equals, and the map is in input order.
  result.best = std::ranges::max_element(models, {}, [](const auto& model) {
                  return std::tuple(model.second.cvc, model.second.test);
                })->second;
  for (const auto& winner : leaderboard.winners()) {
    result.fold_winners.push_back({models.at(winner.combination).variants, winner.score});
    result.cv_train += winner.score;
  }
  result.cv_train /= study.splits();
  result.cv_test = of_winners.mean();
  for (const auto& entry : leaderboard.top()) result.top.push_back(models.at(entry.combination));
  return result;
}

const OrderResult& best_order(const std::vector<OrderResult>& orders) {
  return *std::ranges::max_element(orders, {}, [](const OrderResult& order) {
    return std::tuple(order.cv_test, order.best.cvc, -order.order);
  });
}

}  // namespace episweep
