#include "cohort/drop.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "cohort/subset.hpp"
#include "episweep/error.hpp"

namespace episweep {
namespace {

constexpr std::size_t kNamesLogged = 5;

void record(std::vector<Dropped>& steps, Dropped step, std::string_view noun, std::size_t before,
            std::string_view remedy, std::string_view examples = {}) {
  const std::size_t count = step.names.size();
  if (count == 0) return;
  if (count == before) {
    throw InputError(
        fmt::format("No {} is left after dropping {} {}. {}.", noun, count, step.reason, remedy));
  }
  spdlog::info("Dropped {} of {} {}s {}{}", count, before, noun, step.reason, examples);
  steps.push_back(std::move(step));
}

// The positions of the wanted items, and the names of the others.
template <typename Item, typename Name>
std::pair<std::vector<int>, StringList> sift(const std::vector<Item>& items, Name name,
                                             const std::function<bool(int)>& unwanted) {
  std::vector<int> kept;
  StringList dropped;
  for (int position = 0; position < std::ssize(items); ++position) {
    if (unwanted(position)) {
      dropped.push_back(std::invoke(name, items[position]));
    } else {
      kept.push_back(position);
    }
  }
  return {std::move(kept), std::move(dropped)};
}

}  // namespace

void record_variants(Cohort& cohort, Dropped step, std::size_t before, std::string_view remedy) {
  // Logs get shared, so they name variants but no subjects.
  std::vector<std::string_view> first(std::min(step.names.size(), kNamesLogged));
  for (std::size_t i = 0; i < first.size(); ++i) first[i] = step.names[i];
  const std::string examples =
      fmt::format(": {}{}", fmt::join(first, ", "), step.names.size() > first.size() ? ", ..." : "");
  record(cohort.dropped_variants, std::move(step), "variant", before, remedy, examples);
}

std::vector<int> drop_ids(Cohort& cohort, std::string reason, std::string_view remedy,
                          const std::function<bool(int)>& unwanted) {
  auto [kept, names] = sift(cohort.ids, std::identity{}, unwanted);
  record(cohort.dropped_subjects, {std::move(reason), std::move(names)}, "subject", cohort.ids.size(),
         remedy);
  keep_only(cohort.ids, kept);
  return kept;
}

void drop_subjects(Cohort& cohort, std::string reason, std::string_view remedy,
                   const std::function<bool(int)>& unwanted) {
  const std::vector<int> kept = drop_ids(cohort, std::move(reason), remedy, unwanted);
  if (std::ssize(kept) == cohort.subjects()) return;
  keep_only(cohort.given_folds, kept);
  cohort.phenotype.keep(kept);
  if (!cohort.phenotype.has_contrast()) {
    throw InputError(fmt::format("Dropping the subjects {} leaves {}, with nothing to compare in '{}'. {}.",
                                 cohort.dropped_subjects.back().reason, cohort.phenotype.summary(),
                                 cohort.phenotype.name, remedy));
  }
  for (Variable& variable : cohort.variables) {
    std::vector<std::uint8_t> states = variable.unpacked();
    keep_only(states, kept);
    variable = Variable(variable.name(), variable.level_names(), states, variable.kind());
  }
}

void drop_variables(Cohort& cohort, std::string reason, std::string_view remedy,
                    const std::function<bool(int)>& unwanted) {
  auto [kept, names] = sift(cohort.variables, &Variable::name, unwanted);
  record_variants(cohort, {std::move(reason), std::move(names)}, cohort.variables.size(), remedy);
  keep_only(cohort.variables, kept);
  keep_only(cohort.loci, kept);
}

}  // namespace episweep
