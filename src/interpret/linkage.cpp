#include "interpret/linkage.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <set>

#include "cohort/frequency.hpp"
#include "cohort/missing_policy.hpp"

namespace episweep {
namespace {

constexpr double kProxyR2 = 0.8;

}  // namespace

Linkage::Linkage(std::span<const Variable> variables, std::span<const Combination> combinations) {
  for (const Combination& combination : combinations) {
    for (const int index : combination) {
      if (!carriers_.contains(index)) carriers_[index] = carriers_of(variables[index]);
    }
  }
}

std::optional<Linkage::Carriers> Linkage::carriers_of(const Variable& variable) {
  if (variable.kind() == Variable::Kind::factor) return std::nullopt;
  Carriers carriers;
  carriers.fill(std::vector<std::uint64_t>(variable.words()));
  std::set<std::string_view> seen;
  std::string_view counted;
  for (int level = 0; level < variable.levels(); ++level) {
    const std::string& name = variable.level_names()[level];
    if (name == kMissingLevel) continue;
    const auto alleles = alleles_of(name);
    if (!alleles) return std::nullopt;
    if (seen.empty()) counted = alleles->front();
    seen.insert(alleles->begin(), alleles->end());
    variable.select(level, carriers[copies_in(name, counted)]);
  }
  return seen.size() <= 2 ? std::optional(std::move(carriers)) : std::nullopt;
}

std::optional<double> Linkage::r2(int first, int second) const {
  const std::optional<Carriers>& left = carriers_.at(first);
  const std::optional<Carriers>& right = carriers_.at(second);
  if (!left || !right) return std::nullopt;
  // moments[i][j] is the sum of x^i y^j.
  std::array<std::array<std::int64_t, 3>, 3> moments{};
  for (int x = 0; x < 3; ++x) {
    for (int y = 0; y < 3; ++y) {
      std::int64_t count = 0;
      for (std::size_t word = 0; word < (*left)[x].size(); ++word) {
        count += std::popcount((*left)[x][word] & (*right)[y][word]);
      }
      for (int i = 0; i < 3; ++i, count *= x) {
        moments[i] = {moments[i][0] + count, moments[i][1] + count * y, moments[i][2] + count * y * y};
      }
    }
  }
  const std::int64_t subjects = moments[0][0];
  const auto xy = static_cast<double>(subjects * moments[1][1] - moments[1][0] * moments[0][1]);
  const auto xx = static_cast<double>(subjects * moments[2][0] - moments[1][0] * moments[1][0]);
  const auto yy = static_cast<double>(subjects * moments[0][2] - moments[0][1] * moments[0][1]);
  if (xx == 0 || yy == 0) return std::nullopt;
  return xy * xy / (xx * yy);
}

// Whether the variants at and after `from` can each be given their own proxy among the other's.
bool Linkage::pairs_off(const Combination& first, Combination second, int from) const {
  if (from == first.order) return true;
  for (int candidate = from; candidate < second.order; ++candidate) {
    std::swap(second.variables[from], second.variables[candidate]);
    const int mine = first.variables[from];
    const int theirs = second.variables[from];
    if ((mine == theirs || r2(mine, theirs) >= kProxyR2) && pairs_off(first, second, from + 1)) return true;
  }
  return false;
}

std::vector<int> Linkage::group_leaders(std::span<const Combination> combinations) const {
  const int count = std::ssize(combinations);
  std::vector<std::vector<int>> earlier_proxies(count);
  tbb::parallel_for(0, count, [&](int model) {
    for (int earlier = 0; earlier < model; ++earlier) {
      if (pairs_off(combinations[model], combinations[earlier], 0)) earlier_proxies[model].push_back(earlier);
    }
  });
  std::vector<int> leaders;
  for (const std::vector<int>& proxies : earlier_proxies) {
    const auto leader = std::ranges::find_if(proxies, [&](int proxy) { return leaders[proxy] == proxy; });
    leaders.push_back(leader == proxies.end() ? static_cast<int>(leaders.size()) : *leader);
  }
  return leaders;
}

}  // namespace episweep
