#include "predict/new_cohort.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "episweep/error.hpp"
#include "io/genotype_files.hpp"
#include "io/phenotype/read_phenotype.hpp"
#include "io/phenotype/tally.hpp"
#include "io/subjects/join.hpp"
#include "io/subjects/roles.hpp"
#include "io/text/text.hpp"
#include "io/variants/factor.hpp"

namespace episweep {
namespace {

// A `pheno` file offers its own trait. Otherwise one is always named, so that no reader guesses.
void inherit_columns(Config& config, const StoredModel& model, bool inherits_covariates) {
  const Config& stored = model.settings;
  if (lacks_trait(config) && model.trait_kind == TraitKind::survival) {
    config.time = stored.time;
    config.event = stored.event;
    config.entry = stored.entry;
  } else if (lacks_trait(config) && config.pheno.empty()) {
    config.trait = config.bfile.empty() ? stored.trait : kFamColumns[kFamTrait];
  }
  if (inherits_covariates) {
    if (stored.covariates.empty() && config.categorical_covariates.empty() && !config.covar.empty()) {
      throw InputError(
          "The search adjusted for no covariates. Leave out `covar`, or name the columns to adjust for in "
          "`covariates`.");
    }
    config.covariates = stored.covariates;
    config.categorical_covariates.append_range(stored.categorical_covariates);
  }
  if (config.missing_values.empty()) config.missing_values = stored.missing_values;
  for (const StoredVariant& variant : model.variants) {
    if (variant.is_factor) config.factors.push_back(variant.name);
  }
}

bool offers_trait(const Sheet& genotyped, const Config& config) {
  const TextColumn* column = genotyped.find(config.time.empty() ? config.trait : config.time);
  return column != nullptr && Tally(*column).size() > 1;
}

void forget_trait(Config& config) {
  spdlog::info(
      "Column '{}' is absent or constant, so there is no replication test. `trait`, `time` or `pheno` "
      "can name another.",
      config.time.empty() ? config.trait : config.time);
  config.trait = config.time = config.event = config.entry = "";
  config.covariates.clear();
  config.categorical_covariates.clear();
}

void require_inherited_covariates(const Sheet& genotyped, const SideFiles& files, const Config& config) {
  for (const std::string& name : config.covariates) {
    const auto has_column = [&](const std::optional<Sheet>& file) {
      return file && file->find(name) != nullptr;
    };
    if (genotyped.find(name) != nullptr || has_column(files.pheno) || has_column(files.covar)) continue;
    throw InputError(
        fmt::format("The search adjusted for '{}', which no file here has. Give it in `pheno` or `covar`, or "
                    "test without "
                    "covariates by --covariates \"\".",
                    name));
  }
}

std::vector<Variable> in_model_order(const std::vector<Variable>& found, const StoredModel& model) {
  std::vector<Variable> variables;
  for (const std::string& name : model.names()) {
    const auto variable = std::ranges::find(found, name, &Variable::name);
    if (variable == found.end()) {
      throw InputError(fmt::format(
          "The genotypes have no variant '{}'. Give it that name, or set `model` to one without it.", name));
    }
    if (std::ranges::contains(found, name + "#2", &Variable::name)) {
      throw InputError(
          fmt::format("Several variants are named '{}'. Leave that name to the model's own.", name));
    }
    variables.push_back(*variable);
  }
  return variables;
}

Phenotype read_like_stored(const Join& join, Config config, const StoredModel& model, Selection& selection,
                           Cohort& cohort) {
  const Config& stored = model.settings;
  const bool has_same_column = config.trait == stored.trait && config.event == stored.event;
  // The 1 that marks the cases beside 0 marks the controls beside 2, so these two do not carry over.
  if (has_same_column && config.case_label.empty() && stored.case_label != "1" && stored.case_label != "2") {
    config.case_label = stored.case_label;
  }
  const bool chose_case = !config.case_label.empty();
  read_phenotype(join, config, selection, cohort);
  if (cohort.phenotype.kind != model.trait_kind) {
    throw InputError(
        fmt::format("Column '{}' is not the kind of trait that the model was found for. Name one like '{}'.",
                    cohort.phenotype.name, stored.time.empty() ? stored.trait : stored.time));
  }
  if (!chose_case && canonical_value(cohort.case_label) != canonical_value(stored.case_label)) {
    const std::string change = fmt::format("Cases or events were '{}' in the search and would be '{}' here",
                                           stored.case_label, cohort.case_label);
    // Only now is the name of a `pheno` file's own trait known.
    if (has_same_column || cohort.phenotype.name == stored.trait) {
      throw InputError(change + ". Set `case` to the value that marks them here.");
    }
    spdlog::warn("{}. If that is wrong, set `case`.", change);
  }
  return std::move(cohort.phenotype);
}

}  // namespace

NewCohort read_new_cohort(Config config, const StoredModel& model, bool inherits_covariates) {
  const bool names_trait = !lacks_trait(config) || !config.pheno.empty();
  inherit_columns(config, model, inherits_covariates);
  const std::string named_ids = config.id_column;
  if (named_ids.empty()) config.id_column = model.settings.id_column;
  const SideFiles side_files = read_side_files(config, model.settings.trait);
  VariantFilter filter{NameList(model.names())};
  const std::unique_ptr<GenotypeFiles> genotypes = open_genotypes(config, filter);
  config.id_column = named_ids;  // no file need have the search's
  if (!names_trait && !offers_trait(genotypes->sheet(), config)) forget_trait(config);
  if (inherits_covariates) require_inherited_covariates(genotypes->sheet(), side_files, config);
  const Join join(genotypes->sheet(), side_files, config);

  Cohort cohort;
  Selection selection(genotypes->sheet(), config, cohort);
  const std::vector<int> everyone(selection.subjects().begin(), selection.subjects().end());
  VariableList variables(read_factors(join, config, everyone));
  genotypes->read_variants(everyone, variables);
  std::move(variables).move_into(cohort);
  NewCohort result{cohort.ids, in_model_order(cohort.variables, model), std::nullopt, {}};
  if (lacks_trait(config)) return result;

  join.drop_unmatched(selection);
  result.phenotype = read_like_stored(join, config, model, selection, cohort);
  for (const int subject : selection.subjects()) {
    result.phenotyped.push_back(std::ranges::lower_bound(everyone, subject) - everyone.begin());
  }
  return result;
}

}  // namespace episweep
