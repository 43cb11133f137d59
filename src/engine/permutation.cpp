#include "engine/permutation.hpp"

#include <Random123/philox.h>

#include <numeric>

namespace episweep {
namespace {

// Fisher-Yates. With 64 random bits to a draw, the remainder's bias is below 1e-12.
template <typename T>
void shuffle(std::vector<T>& items, std::uint64_t seed, std::uint32_t permutation, std::uint32_t stream) {
  const r123::Philox4x32::key_type key = {
      {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)}};
  constexpr std::uint32_t kPurpose = 0x7065726d;  // keeps these numbers apart from the simulator's
  for (auto i = static_cast<std::uint32_t>(items.size()); i > 1; --i) {
    const auto random = r123::Philox4x32{}({{i, permutation, stream, kPurpose}}, key);
    std::swap(items[i - 1], items[(std::uint64_t{random[0]} << 32 | random[1]) % i]);
  }
}

template <typename T>
void move_subjects(std::vector<T>& values, const std::vector<int>& destinations) {
  const std::vector<T> before = values;
  for (std::size_t s = 0; s < before.size(); ++s) values[destinations[s]] = before[s];
}

Variable shuffle_within_classes(const Variable& variable, const std::vector<std::uint8_t>& positive,
                                std::uint64_t seed, int permutation, int index) {
  std::vector<std::uint8_t> states(variable.subjects());
  variable.unpack(states);
  std::array<std::vector<std::uint8_t>, 2> by_class;
  for (std::size_t s = 0; s < states.size(); ++s) by_class[positive[s]].push_back(states[s]);
  for (int c = 0; c < 2; ++c) shuffle(by_class[c], seed, permutation, 2 * index + c);
  for (std::size_t s = 0; s < states.size(); ++s) {
    states[s] = by_class[positive[s]].back();
    by_class[positive[s]].pop_back();
  }
  return {variable.name(), variable.level_names(), states};
}

}  // namespace

Permutation::Permutation(const Problem& observed, const Config& config, int number) : risk_(observed.risk()) {
  Folds folds = observed.folds();
  std::span<const Variable> variables = observed.variables();
  if (config.permutation_null == PermutationNull::association) {
    std::vector<int> destinations(risk_.positive.size());
    std::iota(destinations.begin(), destinations.end(), 0);
    shuffle(destinations, config.seed, number, 0);
    move_subjects(risk_.positive, destinations);
    move_subjects(risk_.values, destinations);
    move_subjects(risk_.squares, destinations);
    for (TimeStep& step : risk_.latest_first) step.subject = destinations[step.subject];
    for (auto& repeat : folds.of_subject) move_subjects(repeat, destinations);
  } else {
    for (int index = 0; const Variable& variable : variables) {
      variables_.push_back(shuffle_within_classes(variable, risk_.positive, config.seed, number, index++));
    }
    variables = variables_;
  }
  problem_.emplace(variables, risk_, folds, observed.study().em_iterations, observed.required());
}

}  // namespace episweep
