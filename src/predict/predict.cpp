#include "predict/predict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "config/agreement.hpp"
#include "config/methods.hpp"
#include "config/run_keys.hpp"
#include "episweep/error.hpp"
#include "output/directory_lock.hpp"
#include "output/log.hpp"
#include "output/overwrite.hpp"
#include "predict/overlap.hpp"
#include "predict/prediction_text.hpp"

namespace episweep {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSubjectsFile = "predictions.tsv";
constexpr const char* kSummaryFile = "prediction.json";

void check_request(const Config& config, const StoredModel& model) {
  check_genotypes(config);
  if (model.trait_kind == TraitKind::survival ? !config.trait.empty() : !config.time.empty()) {
    throw InputError(
        model.trait_kind == TraitKind::survival
            ? "The model is for a survival trait. Name its columns with `time` and `event`, not `trait`."
            : "The model is not for a survival trait. Name its column with `trait`, not `time`.");
  }
  if (const MethodFacts& method = facts_of(*config.method);
      !config.entry.empty() && method.times != TimeUse::cox_residual) {
    throw InputError(
        fmt::format("The model's method, {}, cannot use entry times. Remove `entry`.", method.name));
  }
}

}  // namespace

Keys predict_keys(PredictRequest& request) {
  constexpr auto kShared = std::to_array<std::string_view>({"table",
                                                            "bfile",
                                                            "vcf",
                                                            "pheno",
                                                            "covar",
                                                            "trait",
                                                            "case",
                                                            "time",
                                                            "event",
                                                            "entry",
                                                            "covariates",
                                                            "categorical_covariates",
                                                            "id_column",
                                                            "missing_genotypes",
                                                            "missing_values",
                                                            "delimiter",
                                                            "ignore",
                                                            "keep",
                                                            "remove",
                                                            "out",
                                                            "force"});
  Keys keys = run_keys(request.config);
  std::erase_if(keys, [&](const Key& key) { return !std::ranges::contains(kShared, key.name); });
  // Whether these have any effect depends on the stored run.
  for (Key& key : keys) {
    if (key.name == "missing_genotypes" || key.name == "case") key.only_if = {};
    if (key.name == "force") key.help = "Replace an earlier prediction in the directory";
  }
  keys.push_back({.name = "model",
                  .member = member(request.model),
                  .help = "Variants of the reported model to apply; by default the best model"});
  return keys;
}

std::string predict(const fs::path& results_directory, const Settings& settings) {
  const LogRecorder log;
  PredictRequest request;
  const Keys keys = predict_keys(request);
  apply_settings(settings, keys);
  const StoredModel model = read_stored_model(results_directory, request.model);
  Config& config = request.config;
  config.method = model.settings.method;
  check_request(config, model);
  const DirectoryLock lock(config.out);
  for (const char* name : {kSubjectsFile, kSummaryFile})
    check_overwrite(config.out / name, list_input_paths(keys), config.force);

  const NewCohort cohort = read_new_cohort(config, model, !settings.contains("covariates"));
  const Prediction prediction =
      apply_model(model, cohort, rereads_discovery_subjects(config, model, results_directory));

  StagedFile subjects(config.out / kSubjectsFile);
  subjects.write(predictions_tsv(cohort, prediction));
  StagedFile summary(config.out / kSummaryFile);
  summary.write(prediction_json(model, cohort, prediction, log.get_warnings()));
  StagedFile::publish({&subjects, &summary});
  return prediction_summary(model, prediction);
}

}  // namespace episweep
