#include "interpret/interpret.hpp"

#include <spdlog/spdlog.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <string_view>

#include "engine/limits.hpp"
#include "engine/threads.hpp"
#include "interpret/describe_model.hpp"
#include "interpret/interaction.hpp"

namespace episweep {
namespace {

// For each order. docs/significance.md states them.
constexpr int kMaxTestedModels = 200;
constexpr std::int64_t kMaxDescribedCells = 100'000;

using IndexOfName = std::map<std::string_view, int>;
using OwnEffects = std::map<int, std::optional<RatioTest>>;

IndexOfName index_reported_variants(const Cohort& cohort, const Results& results) {
  IndexOfName index_of;
  for (const OrderResult& order : results.orders) {
    for (const std::string& name : order.best.variants) index_of[name];
    for (const Model& model : order.top) {
      for (const std::string& name : model.variants) index_of[name];
    }
  }
  for (int index = 0; index < std::ssize(cohort.variables); ++index) {
    if (const auto entry = index_of.find(cohort.variables[index].name()); entry != index_of.end()) {
      entry->second = index;
    }
  }
  return index_of;
}

// The models that get details: the tested ones, which end in the best if it ranks lower, and then the others.
struct ChosenModels {
  std::vector<Model*> models;
  std::vector<Combination> combinations;
  int tested = 0;
};

ChosenModels choose_models(const Cohort& cohort, const IndexOfName& index_of, OrderResult& order,
                           Model& best) {
  const auto cells_in = [&](const Model& model) {
    std::int64_t cells = 1;
    for (const std::string& name : model.variants) cells *= cohort.variables[index_of.at(name)].levels();
    return cells;
  };
  ChosenModels chosen;
  std::int64_t cells = cells_in(best);
  if (cells > kMaxDescribedCells) return chosen;
  for (Model& model : order.top) {
    if (&model != &best) cells += cells_in(model);
    if (cells > kMaxDescribedCells) break;
    chosen.models.push_back(&model);
  }
  chosen.tested = std::min<int>(std::ssize(chosen.models), kMaxTestedModels);
  if (const auto place = std::ranges::find(chosen.models, &best);
      place - chosen.models.begin() >= chosen.tested) {
    std::erase(chosen.models, &best);
    chosen.models.insert(chosen.models.begin() + chosen.tested++, &best);
  }
  for (const Model* model : chosen.models) {
    Combination& combination = chosen.combinations.emplace_back();
    for (const std::string& name : model->variants) combination.insert(index_of.at(name));
  }
  return chosen;
}

void add_own_effects(const Cohort& cohort, const SortedTrait& trait,
                     std::span<const Combination> combinations, OwnEffects& effects) {
  std::vector<int> untested;
  for (const Combination& combination : combinations) {
    for (const int index : combination) {
      if (effects.try_emplace(index).second) untested.push_back(index);
    }
  }
  tbb::parallel_for(std::size_t{0}, untested.size(), [&](std::size_t i) {
    const std::array variables = {&cohort.variables[untested[i]]};
    effects.at(untested[i]) =
        test_highest_order(trait, cells_of(trait, variables), variables, cohort.variables.size());
  });
}

void interpret_order(const Cohort& cohort, const Problem& problem, const SortedTrait& trait,
                     const IndexOfName& index_of, OwnEffects& own_effects, OrderResult& order) {
  const auto listed = std::ranges::find(order.top, order.best.variants, &Model::variants);
  Model& best = listed == order.top.end() ? order.best : *listed;
  const ChosenModels chosen = choose_models(cohort, index_of, order, best);
  const auto tested = std::span(chosen.combinations).first(chosen.tested);
  if (tested.size() < order.top.size()) {
    spdlog::warn("At order {}, only {} of the {} listed models are tested, and {} have their cells reported",
                 order.order, tested.size(), order.top.size(), chosen.models.size());
  }

  add_own_effects(cohort, trait, tested, own_effects);
  const Linkage linkage(cohort.variables, chosen.combinations);
  const OrderContext context{cohort, trait, linkage, own_effects, order.combinations};
  tbb::enumerable_thread_specific<ExactScorer> scorers(std::cref(problem), problem.max_cells(order.order));
  tbb::parallel_for(0, static_cast<int>(chosen.models.size()), [&](int i) {
    const Depth depth = chosen.models[i] == &best ? Depth::curves
                        : i < chosen.tested       ? Depth::tests
                                                  : Depth::tables;
    chosen.models[i]->details = describe_model(context, chosen.combinations[i], depth, scorers.local());
  });

  const std::vector<int> leaders = linkage.group_leaders(tested);
  for (int i = 0; i < chosen.tested; ++i) {
    const Model* leader = chosen.models[leaders[i]];
    if (leader != &order.best) chosen.models[i]->details->proxy_group = leader - order.top.data() + 1;
  }
  order.best.details = best.details;
}

}  // namespace

void interpret(const Cohort& cohort, const Problem& problem, const Config& config, Results& results) {
  results.permutation_null = config.permutation_null;
  results.trait_kind = cohort.phenotype.kind;
  const SortedTrait trait(cohort.phenotype);
  const IndexOfName index_of = index_reported_variants(cohort, results);
  OwnEffects own_effects;
  for (OrderResult& order : results.orders) {
    with_threads(std::min(thread_count(config), threads_that_fit(problem, order.order)),
                 [&] { interpret_order(cohort, problem, trait, index_of, own_effects, order); });
    if (order.best.variants == results.best.variants) results.best.details = order.best.details;
  }
}

}  // namespace episweep
