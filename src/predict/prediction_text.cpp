#include "predict/prediction_text.hpp"

#include <algorithm>

#include "cohort/missing_policy.hpp"
#include "config/methods.hpp"
#include "output/figures.hpp"
#include "output/json_parts.hpp"
#include "output/safe_text.hpp"
#include "output/score_names.hpp"

namespace episweep {
namespace {

constexpr int kPredictionFormat = 1;
// In the order of Side.
constexpr std::array kSideNames = {"low", "high", "NA"};

Json replication_json(const Replication& replication, const Phenotype& phenotype) {
  const std::optional<GroupContrast>& contrast = replication.contrast;
  Json covariates = Json::array();
  for (const Covariate& covariate : phenotype.covariates) covariates.push_back(covariate.name);
  return {{"trait", phenotype.name},
          {"covariates", covariates},
          {"typed", replication.high.subjects + replication.low.subjects},
          {"score", name_of(replication.score_kind)},
          {"test", replication.score},
          {"high", outcomes_json(replication.high, phenotype.kind)},
          {"low", outcomes_json(replication.low, phenotype.kind)},
          {"effect", contrast ? Json(contrast->effect) : Json()},
          {"log10_p", contrast ? Json(contrast->log10_p_of_excess) : Json()}};
}

}  // namespace

std::string predictions_tsv(const NewCohort& cohort, const Prediction& prediction) {
  std::vector<std::vector<std::uint8_t>> states(cohort.variables.size());
  std::ranges::transform(cohort.variables, states.begin(), &Variable::unpacked);
  std::vector<std::string> genotypes(states.size());
  std::string text = "subject\tgenotypes\trisk\n";
  for (std::size_t subject = 0; subject < cohort.ids.size(); ++subject) {
    for (std::size_t i = 0; i < states.size(); ++i) {
      const std::vector<std::string>& levels = cohort.variables[i].level_names();
      genotypes[i] = states[i][subject] < levels.size() ? levels[states[i][subject]] : kMissingLevel;
    }
    text += fmt::format("{}\t{}\t{}\n", safe_name(cohort.ids[subject]), join_names(genotypes),
                        kSideNames.at(static_cast<std::size_t>(prediction.sides[subject])));
  }
  return text;
}

std::string prediction_json(const StoredModel& model, const NewCohort& cohort, const Prediction& prediction,
                            const std::vector<std::string>& warnings) {
  return json_text(
      {{"format", kPredictionFormat},
       {"warnings", warnings},
       {"variants", model.names()},
       {"method", facts_of(*model.settings.method).name},
       {"trait_kind", model.trait_kind},
       {"samples", prediction.sides.size()},
       {"high", std::ranges::count(prediction.sides, Side::high)},
       {"low", std::ranges::count(prediction.sides, Side::low)},
       {"replication",
        prediction.replication ? replication_json(*prediction.replication, *cohort.phenotype) : Json()}});
}

std::string prediction_summary(const StoredModel& model, const Prediction& prediction) {
  const auto count = [&](Side side) { return std::ranges::count(prediction.sides, side); };
  std::string text =
      fmt::format("Model {}: {} subjects at high risk, {} at low risk, {} without a group.\n",
                  join_names(model.names()), count(Side::high), count(Side::low), count(Side::left_out));
  if (!prediction.replication)
    return text + "No replication test: it needs new subjects, and a trait that can be fitted.\n";
  const auto& [kind, score, high, low, contrast] = *prediction.replication;
  text += fmt::format("Replication score {:.4g} on {} subjects. Scores are {}.\n", score,
                      high.subjects + low.subjects, kScoreNames.at(static_cast<std::size_t>(kind)).meaning);
  if (!contrast) return text + "The two groups cannot be compared, so there is no p-value.\n";
  return text +
         fmt::format(
             "High against low risk: {}; one-sided p = {}.\n"
             "This tests association, not interaction, and only if the search saw none of these subjects.\n",
             effect_text(model.trait_kind, contrast->effect), p_text(contrast->log10_p_of_excess));
}

}  // namespace episweep
