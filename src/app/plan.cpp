#include "app/plan.hpp"

#include <spdlog/spdlog.h>

#include <span>

#include "app/duration.hpp"
#include "config/methods.hpp"
#include "output/safe_text.hpp"

namespace episweep {
namespace {

constexpr Seconds kLong = std::chrono::days(1);

// How many whole searches this shard's work comes to.
double searches(const Config& config) { return (1.0 + config.permutations) / config.shard.count; }

Seconds total_time(const Estimate& estimate, const Config& config) {
  Seconds total{};
  for (const Estimate::Order& order : estimate.orders) total += Seconds(order.seconds);
  return total * searches(config);
}

std::string advice(const Config& config, Seconds total) {
  return fmt::format(
      "This search would take about {} on this machine. To narrow it, {}lower `orders`{}, keep fewer "
      "variants with `extract`, `chr` or `maf`, or name variants with `require`. To spread it over machines, "
      "use `shard` or MPI.",
      rounded(total), config.prune ? "" : "set `prune` to true, ",
      config.permutations > 0 ? " or `permutations`" : "");
}

// Steps of scoring every combination in full: a pass over the subjects, then passes over the tables.
double most_work(const Job& job) {
  const Study& study = job.problem.study();
  double work = 0;
  for (const int order : job.config.orders) {
    const double cells = static_cast<double>(job.problem.max_cells(order)) * study.rows();
    work += static_cast<double>(job.problem.combinations(order).value()) *
            (study.subjects + cells * (1 + study.em_iterations));
  }
  return work * searches(job.config);
}

std::string kept(std::string_view what, std::size_t count, std::span<const Dropped> steps) {
  std::size_t all = count;
  std::string reasons;
  for (const Dropped& step : steps) {
    all += step.names.size();
    reasons += fmt::format("  dropped {} {}\n", step.names.size(), printable(step.reason));
  }
  return fmt::format("{}: {} of {} kept\n{}", what, count, all, reasons);
}

}  // namespace

std::string plan(const Job& job) {
  constexpr const char* kRow = "{:>5}  {:>20}  {:>14}\n";
  const Estimate estimate = Engine(job.problem, job.config).estimate();
  const Seconds total = total_time(estimate, job.config);

  std::string text = kept("Subjects", job.cohort.subjects(), job.cohort.dropped_subjects) +
                     kept("Variants", job.cohort.variables.size(), job.cohort.dropped_variants);
  text += fmt::format("Method: {}\n\n", facts_of(*job.config.method).name);
  text += fmt::format(kRow, "order", "combinations", "time");
  for (const Estimate::Order& order : estimate.orders) {
    text += fmt::format(kRow, order.order, order.combinations, rounded(Seconds(order.seconds)));
  }
  text += fmt::format("\nMemory: about {} MB\nTime: about {}", estimate.peak_bytes >> 20, rounded(total));
  if (job.config.permutations > 0) text += fmt::format(" with {} permutations", job.config.permutations);
  if (job.config.shard.count > 1) text += fmt::format(" for each of {} shards", job.config.shard.count);
  text += ", from a short timed sample\n";
  if (total > kLong) text += advice(job.config, total) + '\n';
  return text;
}

void warn_if_long(const Job& job, const Engine& engine) {
  // Minutes for the screens, and days at worst without them. Below it, timing a sample would be a real cost.
  constexpr double kWorthTiming = 1e14;
  if (most_work(job) < kWorthTiming) return;
  const Seconds total = total_time(engine.estimate(), job.config);
  if (total > kLong) {
    spdlog::warn("{}", advice(job.config, total));
  } else {
    spdlog::info("The search will take about {}", rounded(total));
  }
}

}  // namespace episweep
