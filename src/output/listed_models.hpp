#pragma once

#include <algorithm>
#include <string>

#include "episweep/results.hpp"
#include "output/safe_text.hpp"

namespace episweep {

inline constexpr const char* kModelColumns = "order\trank\tvariants";

// Calls `visit(order, model, fields)` for each order's top list, and for its best model if that is not in the
// list. `fields` are those of kModelColumns.
template <typename Visit>
void for_each_listed_model(const Results& results, Visit visit) {
  for (const OrderResult& order : results.orders) {
    const auto list = [&](const std::string& rank, const Model& model) {
      visit(order, model, std::to_string(order.order) + '\t' + rank + '\t' + join_names(model.variants));
    };
    int rank = 0;
    for (const Model& model : order.top) list(std::to_string(++rank), model);
    if (!std::ranges::contains(order.top, order.best.variants, &Model::variants)) list("NA", order.best);
  }
}

}  // namespace episweep
