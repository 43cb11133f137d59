#include "io/phenotype/read_phenotype.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <flat_set>
#include <ranges>

#include "config/methods.hpp"
#include "episweep/error.hpp"
#include "io/phenotype/classes.hpp"
#include "io/phenotype/numbers.hpp"
#include "io/phenotype/tally.hpp"
#include "io/subjects/roles.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

// Fewer whole numbers than this may be classes with a code for unknown, and fewer fractions a stray cell.
constexpr std::size_t kFewestWholeMeasurements = 10;
constexpr std::size_t kFewestMeasurements = 4;

// Turns a value per row into one per genotyped subject, and drops the subjects without one.
std::vector<double> adopt(const JoinedColumn& column, const std::vector<double>& of_row,
                          Selection& selection) {
  std::vector<double> values(column.row_of.size(), kNoValue);
  for (const int subject : selection.subjects()) values[subject] = of_row[column.row_of[subject]];
  selection.drop(fmt::format("without a value in column '{}' of {}", column.cells.name(),
                             column.cells.path().filename().string()),
                 "Fill it in, or choose another column",
                 [&](int subject) { return std::isnan(values[subject]); });
  return values;
}

void adopt_classes(const JoinedColumn& column, Classes classes, Selection& selection, Cohort& cohort) {
  for (const double value : adopt(column, classes.of_row, selection))
    cohort.phenotype.is_case.push_back(value == 1 ? 1 : 0);
  cohort.case_label = std::move(classes.label);
}

bool is_measured(const Tally& trait, const Config& config) {
  if (config.method && config.method != Method::gmdr) return config.method == Method::qmdr;
  if (!config.case_label.empty() || !trait.is_meant_as_numbers()) return false;
  const bool has_fractions = std::ranges::any_of(trait.values(), [](const std::string& value) {
    const double number = parse_number(value).value_or(0);
    return number != std::floor(number);
  });
  return trait.size() >= (has_fractions || config.method ? kFewestMeasurements : kFewestWholeMeasurements);
}

void read_trait(const JoinedColumn& column, const Config& config, Selection& selection, Cohort& cohort) {
  Tally trait(column.cells);
  if (column.source == ColumnSource::side_file && trait.has_plink_zero() && config.case_label.empty() &&
      config.method != Method::qmdr && config.method != Method::mdr && !has_version_1_defaults(config)) {
    throw InputError(
        fmt::format("{}: the values {} could be counts, or PLINK's codes with 0 for missing. Set `method` to "
                    "qmdr for counts, "
                    "or `case` to 2 for PLINK's codes.",
                    column.cells.place(), trait.quoted()));
  }
  if (column.source != ColumnSource::table && config.method != Method::qmdr) trait.drop_plink_zero();
  if (trait.size() == 0) {
    throw InputError(fmt::format("{}: no subject has a trait. Choose another `trait`, or give it in `pheno`.",
                                 column.cells.place()));
  }
  if (!is_measured(trait, config)) {
    adopt_classes(column, decode_cases(trait, config.case_label), selection, cohort);
    spdlog::info("The trait is in {}, and cases are '{}'", column.cells.place(), cohort.case_label);
    return;
  }
  cohort.phenotype.kind = TraitKind::quantitative;
  cohort.phenotype.values = adopt(column, decode_numbers(column.cells, config), selection);
  const auto zeros = std::ranges::count(cohort.phenotype.values, 0.0);
  spdlog::info("The trait is in {}, and is quantitative{}", column.cells.place(),
               zeros > 0 ? fmt::format("; its {} zeros are measurements", zeros) : "");
}

std::vector<double> read_times(const JoinedColumn& column, const Config& config, Selection& selection) {
  std::vector<double> times = adopt(column, decode_numbers(column.cells, config), selection);
  for (const int subject : selection.subjects()) {
    if (times[subject] >= 0) continue;
    throw InputError(fmt::format("{}: the time {} is negative. Correct it, or write NA.",
                                 column.place(subject), column[subject]));
  }
  return times;
}

void read_survival(const Join& join, const Config& config, Selection& selection, Cohort& cohort) {
  Phenotype& phenotype = cohort.phenotype;
  const JoinedColumn time = join.column(config.time);
  phenotype.kind = TraitKind::survival;
  phenotype.values = read_times(time, config, selection);
  if (config.event.empty()) {
    phenotype.is_case.assign(phenotype.values.size(), 1);
    spdlog::warn("The time is in {}; without `event`, nobody is censored", time.cells.place());
  } else {
    const JoinedColumn event = join.column(config.event);
    adopt_classes(event, decode_events(Tally(event.cells), config), selection, cohort);
    spdlog::info("The time is in {}, and an event is '{}' in column '{}'", time.cells.place(),
                 cohort.case_label, event.cells.name());
  }
  if (config.entry.empty()) return;

  const JoinedColumn entry = join.column(config.entry);
  phenotype.entry = read_times(entry, config, selection);
  for (const int subject : selection.subjects()) {
    if (phenotype.entry[subject] < phenotype.values[subject]) continue;
    throw InputError(fmt::format(
        "{}: the entry at {} is not before the exit at {} in column '{}'. Put both on one time scale, or "
        "write NA to leave the subject out.",
        entry.place(subject), entry[subject], time[subject], time.cells.name()));
  }
}

// Makes a level of each distinct number.
void convert_to_categories(Covariate& covariate, const JoinedColumn& column) {
  const auto numbers = covariate.values |
                       std::views::filter([](double value) { return !std::isnan(value); }) |
                       std::ranges::to<std::flat_set<double>>();
  if (numbers.size() > Tally::kMaxValues) {
    throw InputError(fmt::format("{}: the covariate has more than {} categories. Merge some.",
                                 column.cells.place(), Tally::kMaxValues));
  }
  for (const double number : numbers) covariate.levels.push_back(fmt::to_string(number));
  for (double& value : covariate.values) {
    if (!std::isnan(value)) value = numbers.find(value) - numbers.begin();
  }
}

bool is_categorical(const Covariate& covariate, std::size_t distinct_count, const Config& config) {
  if (std::ranges::contains(config.categorical_covariates, lower_case(covariate.name), lower_case))
    return true;
  // With two values a slope is the same fit.
  return !has_version_1_defaults(config) && distinct_count > 2 && is_named_like_a_category(covariate.name) &&
         std::ranges::all_of(covariate.values,
                             [](double value) { return std::isnan(value) || value == std::floor(value); });
}

Covariate read_covariate(const JoinedColumn& column, const Config& config, Selection& selection) {
  Covariate covariate{.name = column.cells.name(), .levels = {}, .values = {}};
  const Tally tally(column.cells);
  if (tally.is_meant_as_numbers()) {
    constexpr std::string_view kRemedy =
        "Correct it, write NA, or start every value with a letter if they are categories";
    covariate.values = adopt(column, decode_numbers(column.cells, config, kRemedy), selection);
    if (is_categorical(covariate, tally.size(), config)) convert_to_categories(covariate, column);
    return covariate;
  }
  if (tally.size() > Tally::kMaxValues) {
    throw InputError(fmt::format(
        "{}: the covariate has more than {} different words ({}). Write plain numbers, merge categories, or "
        "leave the column out of `covariates`.",
        column.cells.place(), Tally::kMaxValues, tally.quoted()));
  }
  covariate.levels = tally.values();
  for (std::string& level : covariate.levels) level = tally.spelling(level);
  covariate.values = adopt(column, tally.indices(), selection);
  return covariate;
}

}  // namespace

void read_phenotype(const Join& join, const Config& config, Selection& selection, Cohort& cohort) {
  Phenotype& phenotype = cohort.phenotype;
  const JoinedColumn trait = join.column(config.time.empty() ? config.trait : config.time);
  phenotype.name = trait.cells.name();
  if (config.time.empty()) {
    read_trait(trait, config, selection, cohort);
  } else {
    read_survival(join, config, selection, cohort);
  }
  for (const std::string& name : config.covariates) {
    const JoinedColumn column = join.covariate(name);
    const Covariate& covariate = phenotype.covariates.emplace_back(read_covariate(column, config, selection));
    spdlog::info("A covariate is in {}, as {}", column.cells.place(),
                 covariate.levels.empty() ? "numbers" : "the categories " + quote_some(covariate.levels));
  }

  phenotype.keep(selection.subjects());
  if (!phenotype.has_contrast()) {
    throw InputError(fmt::format(
        "{}: there is nothing to compare among the {} that are left. Drop fewer subjects, or choose another "
        "trait.",
        (config.event.empty() ? trait : join.column(config.event)).cells.place(), phenotype.summary()));
  }
}

}  // namespace episweep
