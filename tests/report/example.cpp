#include "report/example.hpp"

#include <cmath>

#include "report/report.hpp"

namespace episweep::report {

Model make_model(const std::vector<std::string>& variants) {
  const int order = static_cast<int>(variants.size());
  ModelDetails details;
  details.variants.assign(order, {.genotypes = {"A/A", "A/G", "G/G"}, .own_effect = RatioTest{}});
  for (int first = 0; first < order; ++first) {
    for (int second = first + 1; second < order; ++second) {
      details.pairs.push_back({.variants = {first, second}, .r2 = 0.01, .information_gain = 0.02});
    }
  }
  for (int i = 0; i < std::pow(3, order); ++i) {
    Cell cell{.levels = {}, .high = i > 3, .outcomes = {.subjects = 20 + i, .cases = 10 + i}};
    for (int rest = i; std::ssize(cell.levels) < order; rest /= 3) cell.levels.push_back(rest % 3);
    details.cells.push_back(cell);
  }
  if (order > 1)
    details.interaction = {.statistic = 18.5, .df = 4, .log10_p = -3, .log10_adjusted_p = std::log10(0.19)};
  return {.variants = variants, .typed = 4, .cvc = 8, .train = 0.62, .test = 0.6, .details = details};
}

std::string words(const Markup& html) {
  std::string text;
  bool in_tag = false;
  for (const char character : html.source()) {
    if (character == '<' || character == '>') {
      in_tag = character == '<';
    } else if (!in_tag) {
      text += character;
    }
  }
  return text;
}

std::vector<std::string> attributes(const Markup& svg, const std::string& tag, const std::string& attribute) {
  const std::string& text = svg.source();
  std::vector<std::string> values;
  for (std::size_t at = text.find(tag); at != std::string::npos; at = text.find(tag, at + 1)) {
    const std::size_t start = text.find(' ' + attribute + "=\"", text.rfind('<', at)) + attribute.size() + 3;
    values.push_back(text.substr(start, text.find('"', start) - start));
  }
  return values;
}

Example::Example() {
  cohort.phenotype.name = "asthma";
  cohort.phenotype.is_case = {1, 1, 0, 0};
  config.method = Method::mdr;
  config.missing = MissingPolicy::em;
  results.method = "mdr";
  results.score = "balanced_accuracy";
  results.samples = 4;
  set_best(make_model({"rs1", "rs2"}));
}

void Example::set_best(const Model& model) {
  results.best = model;
  results.orders = {{.order = order_of(model),
                     .combinations = 190,
                     .best = model,
                     .cv_train = 0.62,
                     .cv_test = 0.6,
                     .fold_winners = std::vector<FoldWinner>(10),
                     .top = {model}}};
  config.orders = {order_of(model)};
}

void Example::permute(int permutations, int reached) {
  config.permutations = permutations;
  results.permuted_cv_test.assign(permutations - reached, 0.5);
  results.permuted_cv_test.resize(permutations, 0.7);
  results.p_value = (1.0 + reached) / (1 + permutations);
}

std::string Example::report() const { return report_html(results, cohort, config); }

}  // namespace episweep::report
