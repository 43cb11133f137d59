#include "engine/limits.hpp"

#include <fmt/format.h>
#include <tbb/info.h>

#include <algorithm>
#include <cmath>

#include "engine/cpu_quota.hpp"
#include "episweep/error.hpp"
#include "score/workspace.hpp"

namespace episweep {
namespace {

constexpr std::size_t kMostTableBytes = std::size_t{256} << 20;
constexpr std::int64_t kMostSubjectRepeats = 1'000'000'000;  // lists index them with 32 bits

std::size_t table_bytes(const Problem& problem, int order) {
  Study tables_only = problem.study();
  tables_only.subjects = 0;
  return Workspace(tables_only, problem.max_cells(order), nullptr).bytes;
}

}  // namespace

void check_order(const Problem& problem, int order) {
  if (order > problem.size()) {
    throw InputError(
        fmt::format("Order {} is above the {} variants that are left to search. Set `orders` to {} or less.",
                    order, problem.size(), problem.size()));
  }
  if (std::int64_t{problem.study().subjects} * problem.study().repeats > kMostSubjectRepeats) {
    throw InputError(fmt::format("{} subjects x {} repeats is above the limit of {}. Lower `repeats`.",
                                 problem.study().subjects, problem.study().repeats, kMostSubjectRepeats));
  }
  if (!problem.combinations(order)) {
    throw InputError(
        fmt::format("Order {} of {} variants gives more combinations than the index can hold (2^63). Lower "
                    "`orders` or search fewer variants.",
                    order, problem.size()));
  }
  if (table_bytes(problem, order) > kMostTableBytes) {
    throw InputError(
        fmt::format("At order {}, one combination's tables have up to {} cells and need more than the limit "
                    "of {} MB. Lower `orders`, `folds` or `repeats`.",
                    order, problem.max_cells(order), kMostTableBytes >> 20));
  }
}

int threads_that_fit(const Problem& problem, int order) {
  const Study& study = problem.study();
  const double subjects = study.subjects;
  // A screen keeps lists of subjects for each depth of a prefix, and a row of lanes for each of its cells.
  const double lists = subjects * (6 + 4.0 * order * study.repeats);
  const double lanes = std::min(
      std::pow(3, order - 1) * study.rows() * (study.rule == CellRule::log_rank ? 9 : 2) * 2048, 32e6);
  const double budget = 200e6 + 0.3 * subjects * problem.size() / 4;
  return static_cast<int>(
      std::clamp(budget / (static_cast<double>(table_bytes(problem, order)) + lists + 2 * lanes), 1.0, 1e6));
}

int thread_count(const Config& config) {
  return config.threads > 0 ? config.threads : within_cpu_quota(tbb::info::default_concurrency());
}

}  // namespace episweep
