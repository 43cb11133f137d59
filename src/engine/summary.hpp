#pragma once

#include "episweep/results.hpp"
#include "search/leaderboard.hpp"
#include "search/problem.hpp"

namespace episweep {

// Cross-validates the models of a finished search.
OrderResult summarise_order(const Problem& problem, int order, const Leaderboard& leaderboard);

const OrderResult& best_order(const std::vector<OrderResult>& orders);

}  // namespace episweep
