#include "search/problem.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace episweep {
namespace {

template <typename T>
const T* data_or_null(const std::vector<T>& values) {
  return values.empty() ? nullptr : values.data();
}

}  // namespace

Problem::Problem(std::span<const Variable> variables, const RiskScores& risk, const Folds& folds,
                 int em_iterations, std::span<const int> required)
    : variables_(variables),
      risk_(risk),
      variable_at_(variables.size()),
      required_(required.begin(), required.end()),
      first_required_(required.empty() ? 0 : static_cast<int>(variables.size() - required.size())),
      has_missing_(std::ranges::any_of(variables, [](const Variable& v) { return v.missing() > 0; })) {
  for (const auto& repeat : folds.of_subject) fold_of_.insert(fold_of_.end(), repeat.begin(), repeat.end());
  study_ = {.rule = risk.rule,
            .score = risk.score,
            .square_unit = risk.square_unit,
            .tolerance = risk.tolerance,
            .em_iterations = has_missing_ ? em_iterations : 0,
            .subjects = static_cast<int>(risk.positive.size()),
            .folds = folds.count,
            .repeats = folds.repeats(),
            .fold_of = fold_of_.data(),
            .positive = risk.positive.data(),
            .values = data_or_null(risk.values),
            .squares = data_or_null(risk.squares),
            .latest_first = data_or_null(risk.latest_first)};

  // Factors with many levels go last: they can be part of a prefix, but do not fit in a screen's lanes.
  std::vector<int> key;
  key.reserve(variables.size());
  for (const Variable& variable : variables) {
    key.push_back(variable.states() > 4 ? study_.subjects : variable.count(variable.commonest_level()));
  }
  for (const int variable : required) key[variable] += study_.subjects + 1;
  std::iota(variable_at_.begin(), variable_at_.end(), 0);
  std::ranges::stable_sort(variable_at_, {}, [&](int variable) { return key[variable]; });
}

Folds Problem::folds() const {
  Folds folds{study_.folds, {}};
  for (auto repeat = fold_of_.begin(); repeat != fold_of_.end(); repeat += study_.subjects) {
    folds.of_subject.emplace_back(repeat, repeat + study_.subjects);
  }
  return folds;
}

std::uint64_t Problem::max_cells(int order) const {
  std::vector<std::uint64_t> states(variables_.size());
  std::ranges::transform(variables_, states.begin(), &Variable::states);
  std::ranges::partial_sort(states, states.begin() + order, std::greater{});
  return std::accumulate(states.begin(), states.begin() + order, std::uint64_t{1}, std::multiplies{});
}

}  // namespace episweep
