#include "engine/conclusion.hpp"

#include <algorithm>
#include <cmath>

#include "engine/limits.hpp"
#include "engine/permutation.hpp"
#include "engine/summary.hpp"
#include "engine/threads.hpp"

namespace episweep {
namespace {

// Scores that are equal but for the order of a mean's terms count as ties, which is the cautious side.
double p_value(const std::vector<double>& ascending, double observed) {
  const auto at_least =
      ascending.end() - std::ranges::lower_bound(ascending, observed - 1e-12 * std::abs(observed));
  return static_cast<double>(1 + at_least) / static_cast<double>(1 + ascending.size());
}

PermutationOutcome outcome_of(const Problem& problem, const Config& config, const JobState& state,
                              int search) {
  if (const auto found = state.outcomes.find(search); found != state.outcomes.end()) return found->second;
  const Permutation permutation(problem, config, search);
  PermutationOutcome outcome;
  for (std::size_t i = 0; i < config.orders.size(); ++i) {
    add_to_outcome(permutation.problem(), config.orders[i], state.sweeps.at(search)[i].leaderboard, outcome);
  }
  return outcome;
}

void add_p_values(const Problem& problem, const Config& config, const JobState& state, Results& results) {
  std::vector<std::vector<double>> best_train(config.orders.size());
  for (int search = 1; search <= config.permutations; ++search) {
    const PermutationOutcome outcome = outcome_of(problem, config, state, search);
    results.permuted_cv_test.push_back(std::ranges::max(outcome.cv_test));
    for (std::size_t i = 0; i < best_train.size(); ++i) best_train[i].push_back(outcome.best_train[i]);
  }
  std::ranges::sort(results.permuted_cv_test);
  results.p_value = p_value(results.permuted_cv_test, best_order(results.orders).cv_test);
  for (std::size_t i = 0; i < best_train.size(); ++i) {
    std::ranges::sort(best_train[i]);
    OrderResult& order = results.orders[i];
    order.best.adjusted_p = p_value(best_train[i], order.best.train);
    for (Model& model : order.top) model.adjusted_p = p_value(best_train[i], model.train);
  }
}

}  // namespace

void add_to_outcome(const Problem& permuted, int order, const Leaderboard& leaderboard,
                    PermutationOutcome& outcome) {
  outcome.cv_test.push_back(summarise_order(permuted, order, leaderboard).cv_test);
  outcome.best_train.push_back(leaderboard.top().begin()->score);
}

Results conclude(const Problem& problem, const Config& config, const JobState& state) {
  Results results;
  results.samples = problem.study().subjects;
  with_threads(std::min(thread_count(config), threads_that_fit(problem, config.orders.back())), [&] {
    for (std::size_t i = 0; i < config.orders.size(); ++i) {
      results.orders.push_back(
          summarise_order(problem, config.orders[i], state.sweeps.at(kObserved)[i].leaderboard));
    }
    if (config.permutations > 0) add_p_values(problem, config, state, results);
  });
  results.best = best_order(results.orders).best;
  return results;
}

}  // namespace episweep
