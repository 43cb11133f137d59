// Times whole searches of random genotypes on the GPUs, without reading files, and prints a table.
//
//   gpu_grid                                   the whole grid
//   gpu_grid ORDER SUBJECTS VARIANTS [COLUMN]  one row, or one of its three searches, to profile
//
// EPISWEEP_GPU_SCREEN forces a screen, and SPDLOG_LEVEL=debug shows how one is chosen.

#include <fmt/format.h>
#include <spdlog/cfg/env.h>
#include <spdlog/spdlog.h>
#include <spdlog/stopwatch.h>
#include <tbb/parallel_for.h>

#include <optional>
#include <random>

#include "engine/engine.hpp"

namespace episweep {
namespace {

constexpr int kFolds = 10;
constexpr int kColumns = 3;

struct GridShape {
  int order;
  int subjects;
  int variants;
};

// Minor allele frequencies are uniform on 0.05 to 0.5.
std::vector<Variable> random_variants(const GridShape& shape, double missing_rate) {
  std::vector<Variable> variants(shape.variants, Variable("", {}, {}));
  tbb::parallel_for(0, shape.variants, [&](int index) {
    std::mt19937_64 random(index);
    const auto minor = static_cast<std::uint8_t>(13 + random() % 116);
    const auto missing = static_cast<std::uint16_t>(missing_rate * 65536);
    std::vector<std::uint8_t> states(shape.subjects);
    std::uint64_t bits = 0;
    for (int s = 0; s < shape.subjects; ++s) {
      bits = s % 2 == 0 ? random() : bits >> 32;
      const int alleles = ((bits & 0xff) < minor ? 1 : 0) + ((bits >> 8 & 0xff) < minor ? 1 : 0);
      states[s] = (bits >> 16 & 0xffff) < missing ? 3 : alleles;
    }
    variants[index] = Variable(std::to_string(index), {"0", "1", "2"}, states);
  });
  return variants;
}

// In 1e12 combinations x subjects per second.
double measure_rate(const std::vector<Variable>& variants, const RiskScores& risk, int order) {
  const std::size_t subjects = risk.positive.size();
  Folds folds{kFolds, {std::vector<std::uint16_t>(subjects)}};
  std::array<int, 2> dealt{};
  for (std::size_t s = 0; s < subjects; ++s) folds.of_subject[0][s] = dealt[risk.positive[s]]++ % kFolds;
  Config config;
  config.orders = {order};
  config.backend = BackendChoice::cuda;
  const Problem problem(variants, risk, folds, config.em_iterations);
  Engine engine(problem, config);
  Schedule schedule(problem, config);
  // A task without tiles does the upload and the check against the CPU, which are not timed.
  engine.run({0, kObserved, 0, {}, Leaderboard(kFolds, 1).cutoffs(), {}});
  const spdlog::stopwatch clock;
  while (const std::optional<Task> task = schedule.take(engine.appetite()))
    schedule.complete(engine.run(*task));
  return static_cast<double>(problem.combinations(order).value()) * static_cast<double>(subjects) /
         clock.elapsed().count() / 1e12;
}

void print_row(const GridShape& shape, std::optional<int> only_column) {
  std::mt19937_64 random(1);
  std::vector<std::uint8_t> is_case(shape.subjects);
  std::vector<double> martingales(shape.subjects);
  for (int s = 0; s < shape.subjects; ++s) {
    is_case[s] = s % 2;
    martingales[s] = (s % 10 < 7 ? 1 : 0) - 0.7 * std::exponential_distribution<double>()(random);
  }
  const RiskScores classes = two_class_scores(is_case);
  const RiskScores residuals = residual_scores(CellRule::mean, Score::t, martingales);
  fmt::print("| {} | {} | {} |", shape.order, shape.subjects, shape.variants);
  for (int column = 1; column <= kColumns; ++column) {
    if (only_column.value_or(column) != column) continue;
    fmt::print(" {:.4g} |", measure_rate(random_variants(shape, column == 2 ? 0.02 : 0),
                                         column == 3 ? residuals : classes, shape.order));
  }
  fmt::print("\n");
  std::fflush(stdout);
}

}  // namespace
}  // namespace episweep

int main(int argc, char** argv) try {
  spdlog::set_level(spdlog::level::warn);
  spdlog::cfg::load_env_levels();
  if (argc > 3) {
    episweep::print_row({std::stoi(argv[1]), std::stoi(argv[2]), std::stoi(argv[3])},
                        argc > 4 ? std::optional(std::stoi(argv[4])) : std::nullopt);
    return 0;
  }
  fmt::print("T/s of whole searches with 10 folds.\n\n");
  fmt::print(
      "| Order | Subjects | Variants | `mdr` | EM, 2% missing | `qcox` |\n|---|---|---|---|---|---|\n");
  for (episweep::GridShape shape : {episweep::GridShape{2, 4000, 200'000},
                                    {2, 262'144, 30'000},
                                    {3, 4000, 4000},
                                    {3, 262'144, 3000},
                                    {4, 4000, 600},
                                    {4, 262'144, 400}}) {
    episweep::print_row(shape, std::nullopt);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
