#include <algorithm>

#include "report/page/names.hpp"
#include "report/sections/sections.hpp"

namespace episweep::report {
namespace {

constexpr std::int64_t kNearBases = 1'000'000;
constexpr int kSparseCell = 5;

Markup linkage(const Model& model) {
  std::vector<PairDetails> pairs = model.details->pairs;
  std::erase_if(pairs, [&](const PairDetails& pair) {
    return !pair.is_linked() && pair.distance.value_or(kNearBases) >= kNearBases;
  });
  if (pairs.empty()) return {};
  const PairDetails pair = std::ranges::max(pairs, {}, &PairDetails::r2);
  return markup(
      "{} and {} are {} (r² = {}{}). Such a pair can tag one untyped variant between them, and its main "
      "effect can then pass for an interaction.",
      name(model.variants[pair.variants[0]]), name(model.variants[pair.variants[1]]),
      pair.is_linked() ? "linked" : "close together", r2_text(pair.r2),
      pair.distance ? ", " + distance_text(pair.distance) + " apart" : "");
}

Markup proxies(const Findings& findings) {
  const Model& best = findings.results.best;
  if (!best.details->proxy_group) return {};
  const auto count = std::ranges::count_if(findings.best_order().top, [&](const Model& model) {
    return model.details && model.details->proxy_group == best.details->proxy_group &&
           model.variants != best.variants;
  });
  if (count == 0) return {};
  return markup(
      "The best model shares its proxy group with {} in the top list. Their variants are linked, so they "
      "are one signal, they split the folds among them, and any of them may be the nearest to the cause.",
      counted(count, "other model"));
}

Markup sparse_cells(const ModelDetails& details) {
  const auto sparse = std::ranges::count_if(
      details.cells, [](const Cell& cell) { return cell.outcomes.subjects < kSparseCell; });
  if (sparse == 0) return {};
  return markup(
      "{} of the {} cells {} fewer than {} subjects. Labels there are guesses, and many such cells make "
      "likelihood-ratio p-values unreliable.",
      grouped(sparse), grouped(details.cells.size()), sparse == 1 ? "holds" : "hold", kSparseCell);
}

}  // namespace

Markup limits(const Findings& findings) {
  const Model& best = findings.results.best;
  std::vector<Markup> items = {
      "Even noise has a best model. Its held-out score, its effect and that effect’s interval are "
      "optimistic, because the same "
      "subjects "
      "chose it."};
  if (best.details)
    items.insert(items.end(), {linkage(best), proxies(findings), sparse_cells(*best.details)});
  items.push_back(markup(
      "No test here shows cause or mechanism. A variant may stand for one that it is linked to, ancestry or "
      "batches can mimic an effect, and a statistical interaction depends on the scale of the trait. Only "
      "another cohort can confirm the model: see <code>episweep predict</code>."));
  Markup list;
  for (const Markup& item : items) {
    if (!item.empty()) list += markup("<li>{}</li>\n", item);
  }
  return markup("<ul>{}</ul>", list);
}

}  // namespace episweep::report
