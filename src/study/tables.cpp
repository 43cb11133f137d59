#include "study/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "output/figures.hpp"
#include "output/safe_text.hpp"
#include "simulate/population.hpp"
#include "study/odds_ratios.hpp"

namespace episweep::study {
namespace {

// The columns that follow the factors' in each table.
constexpr std::string_view kScenarioColumns = "causal\tprevalence\theritability\tsimulate";
constexpr std::string_view kSummaryColumns =
    "method\treplicates\tfailed\tfound\tpower\tpower_low\tpower_high\tfalse_detection\t"
    "false_detection_low\tfalse_detection_high\tsignificant\tsignificant_low\tsignificant_high\t"
    "gain\tgain_low\tgain_high\tcvc_mean\tcvc_q1\tcvc_median\tcvc_q3\tlog_or_bias\tlog_or_mse\tloci";
constexpr std::string_view kCvcColumns = "method\tcvc\treplicates";
constexpr std::string_view kOddsRatioColumns = "method\tgenotypes\ttrue_log_or\testimates\tbias\tmse";

// Each name is followed by a tab.
std::string name_fields(const Items& names) {
  std::string fields;
  for (const std::string& name : names) fields += safe_name(name) + '\t';
  return fields;
}

// A factor that is named like a column of any table, such as `heritability`, gets a suffix in all of them.
std::string header(const Design& design, std::string_view columns) {
  const std::string reserved = fmt::format("\tscenario\t{}\t{}\t{}\t{}\t", kScenarioColumns, kSummaryColumns,
                                           kCvcColumns, kOddsRatioColumns);
  Items factors = design.grid.factors;
  for (std::string& factor : factors) {
    if (!reserved.contains(fmt::format("\t{}\t", safe_name(factor)))) continue;
    factor += "_level";
    while (std::ranges::count(factors, factor) > 1) factor += '_';
  }
  return fmt::format("{}{}\n", name_fields(factors), columns);
}

// Calls `visit(row, analysis, start)`, where `start` holds the fields that name the two.
template <typename Visit>
void for_each_tally(const Design& design, const std::vector<Row>& rows, Visit visit) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t analysis = 0; analysis < design.analyses.size(); ++analysis) {
      visit(row, analysis, name_fields(rows[row].labels) + safe_name(design.analyses[analysis].name));
    }
  }
}

// The minor-allele counts of a cell of the penetrance table, such as "0,2".
std::string genotypes_of(std::size_t cell, int loci) {
  std::vector<std::size_t> digits(loci);
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, cell /= 3) *digit = cell % 3;
  return fmt::to_string(fmt::join(digits, ","));
}

std::string overall_share(const std::vector<Row>& rows, std::size_t analysis, Finding kind) {
  double found = 0;
  int data_sets = 0;
  for (const Row& row : rows) {
    if (row.finding != kind) continue;
    found += row.tallies[analysis].found;
    data_sets += row.tallies[analysis].data_sets;
  }
  return data_sets > 0 ? fmt::format("{:.4f}", found / data_sets) : "NA";
}

}  // namespace

std::string scenarios_tsv(const Design& design) {
  std::string text = "scenario\t" + header(design, kScenarioColumns);
  for (int number = 1; const GridPoint& point : design.grid.points) {
    const Scenario& scenario = point.scenario;
    const std::string model = scenario.loci() == 0
                                  ? "NA\tNA\tNA"
                                  : fmt::format("{}\t{}\t{}", join_names(scenario.causal_names()),
                                                prevalence(scenario), heritability(scenario));
    text += fmt::format("{}\t{}{}\tepisweep simulate{}\n", number++, name_fields(point.levels), model,
                        flags_of(scenario));
  }
  return text;
}

std::string summary_tsv(const Design& design, const std::vector<Row>& rows) {
  std::string text = header(design, kSummaryColumns);
  for_each_tally(design, rows, [&](std::size_t index, std::size_t analysis, const std::string& start) {
    const Row& row = rows[index];
    const Tally& tally = row.tallies[analysis];
    const Errors errors = tally.errors.empty() ? Errors{} : tally.errors.front();
    text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t", start, tally.data_sets, tally.failed, tally.found,
                        tsv_effect(row.share(Finding::power, analysis)),
                        tsv_effect(row.share(Finding::false_detection, analysis)),
                        tsv_effect(tally.significant_share()), tsv_effect(row.gain(design, analysis)));
    text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\n", tsv_number(tally.mean_cvc()),
                        tsv_number(tally.cvc_quantile(0.25)), tsv_number(tally.cvc_quantile(0.5)),
                        tsv_number(tally.cvc_quantile(0.75)), tsv_number(errors.bias()),
                        tsv_number(errors.mse()), row.loci);
  });
  return text;
}

std::string cvc_tsv(const Design& design, const std::vector<Row>& rows) {
  std::string text = header(design, kCvcColumns);
  for_each_tally(design, rows, [&](std::size_t row, std::size_t analysis, const std::string& start) {
    const std::vector<int>& counts = rows[row].tallies[analysis].cvc;
    for (std::size_t cvc = 0; cvc < counts.size(); ++cvc) {
      if (counts[cvc] > 0) text += fmt::format("{}\t{}\t{}\n", start, cvc, counts[cvc]);
    }
  });
  return text;
}

std::string odds_ratios_tsv(const Design& design, const std::vector<Row>& rows) {
  std::string text = header(design, kOddsRatioColumns);
  for_each_tally(design, rows, [&](std::size_t row, std::size_t analysis, const std::string& start) {
    const std::vector<Errors>& cells = rows[row].tallies[analysis].errors;
    if (cells.empty()) return;
    const LogOddsRatios truth = true_log_odds_ratios(design.grid.points[row].scenario);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\n", start, genotypes_of(cell, rows[row].loci),
                          tsv_number(truth[cell]), cells[cell].count, tsv_number(cells[cell].bias()),
                          tsv_number(cells[cell].mse()));
    }
  });
  return text;
}

void write_replicates_tsv(StagedFile& file, const Design& design, const OutcomeGrid& outcomes) {
  file.write("scenario\treplicate\tseed\tmethod\tbest\tfound\tcvc\ttrain\ttest\tp_value\tfailure\n");
  for (std::size_t point = 0; point < outcomes.size(); ++point) {
    for (int replicate = 0; replicate < design.options.replicates; ++replicate) {
      const std::string start =
          fmt::format("{}\t{}\t{}", point + 1, replicate + 1, design.data_set(point, replicate).seed);
      for (std::size_t analysis = 0; const Outcome& outcome : outcomes[point][replicate]) {
        const std::string result =
            outcome.failed()
                ? "NA\t0\tNA\tNA\tNA\tNA\t" + printable(outcome.failure)
                : fmt::format("{}\t{:d}\t{}\t{}\t{}\t{}\tNA", outcome.best, outcome.found, outcome.cvc,
                              outcome.train, outcome.test, tsv_number(outcome.p_value));
        file.write(fmt::format("{}\t{}\t{}\n", start, safe_name(design.analyses[analysis++].name), result));
      }
    }
  }
}

std::string printed_summary(const Design& design, const std::vector<Row>& rows) {
  std::string text = fmt::format("{:>6}  {:>15}  {:>8}  {}\n", "Power", "False detection", "Failed",
                                 "Method, over all scenarios");
  for (std::size_t analysis = 0; analysis < design.analyses.size(); ++analysis) {
    text += fmt::format("{:>6}  {:>15}  {:>8}  {}\n", overall_share(rows, analysis, Finding::power),
                        overall_share(rows, analysis, Finding::false_detection), failures(rows, analysis),
                        printable(design.analyses[analysis].name));
  }
  return text;
}

}  // namespace episweep::study
