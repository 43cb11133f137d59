#include "output/models_tsv.hpp"

#include <algorithm>

#include "output/figures.hpp"
#include "output/listed_models.hpp"

namespace episweep {
namespace {

constexpr const char* kDetailColumns =
    "statistic\tdf\tlog10_p\tlog10_adjusted_p\tinteraction\teffect\tci_low\tci_high\tinformation\t"
    "information_gain\tmax_r2\tmin_distance\tproxy_group";

std::string test_fields(const ModelDetails& details) {
  const std::optional<RatioTest>& test =
      details.variants.size() == 1 ? details.variants.front().own_effect : details.interaction;
  if (!test) return "NA\tNA\tNA\tNA\tNA";
  const char* claim = !details.interaction ? "NA" : details.shows_interaction() ? "yes" : "no";
  return fmt::format("{}\t{}\t{}\t{}\t{}", test->statistic, test->df, test->log10_p, test->log10_adjusted_p,
                     claim);
}

std::string detail_fields(const std::optional<ModelDetails>& details) {
  if (!details) return "NA\tNA\tNA\tNA\tNA\tNA\tNA\tNA\tNA\tNA\tNA\tNA\tNA";
  std::optional<std::int64_t> distance;
  for (const PairDetails& pair : details->pairs) {
    if (pair.distance && (!distance || pair.distance < distance)) distance = pair.distance;
  }
  return fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}", test_fields(*details), tsv_effect(details->effect),
                     details->information, details->information_gain, tsv_number(details->largest_r2()),
                     tsv_number(distance), tsv_number(details->proxy_group));
}

}  // namespace

std::string models_tsv(const Results& results) {
  std::string text = fmt::format("{}\tbest\ttyped\tcvc\ttrain\ttest\toverall\tadjusted_p\t{}\n",
                                 kModelColumns, kDetailColumns);
  for_each_listed_model(results, [&](const OrderResult& order, const Model& model, const std::string& start) {
    const char* best = model.variants == results.best.variants ? "search"
                       : model.variants == order.best.variants ? "order"
                                                               : "no";
    text +=
        fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", start, best, model.typed, model.cvc, model.train,
                    model.test, model.overall, tsv_number(model.adjusted_p), detail_fields(model.details));
  });
  return text;
}

}  // namespace episweep
