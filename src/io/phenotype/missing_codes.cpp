#include "io/phenotype/missing_codes.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>

#include "config/methods.hpp"
#include "episweep/error.hpp"
#include "io/phenotype/tally.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

enum class CodeMeaning { measurement, missing, ambiguous };

// Of the values that are not customary codes.
struct ValueDistribution {
  double min = 0;
  double max = 0;
  std::size_t distinct_count = 0;
  std::size_t max_tie_count = 0;
};

ValueDistribution summarise_values(std::vector<double> values) {
  if (values.empty()) return {};
  std::ranges::sort(values);
  ValueDistribution distribution{.min = values.front(), .max = values.back()};
  for (const auto ties : values | std::views::chunk_by(std::equal_to{})) {
    ++distribution.distinct_count;
    distribution.max_tie_count = std::max(distribution.max_tie_count, ties.size());
  }
  return distribution;
}

CodeMeaning classify_code(double code, std::size_t count, const ValueDistribution& others) {
  using enum CodeMeaning;
  constexpr std::size_t kMinDistinctCount = 5;
  constexpr std::size_t kSpikeFactor = 4;
  const double range = others.max - others.min;
  if (code == -1) {
    // Also a contrast, or the low end of a scale or of differences.
    return others.min >= 1 && others.distinct_count >= kMinDistinctCount ? ambiguous : measurement;
  }
  if (code > 0) return others.distinct_count > 1 && code > others.max + 2 * range ? ambiguous : measurement;
  const bool is_spike = count > kSpikeFactor * others.max_tie_count;
  if (code == kPlinkMissing)
    return others.min >= 0 || code < others.min - range / 4 || is_spike ? missing : ambiguous;
  if (others.min >= 0 || code < others.min - 2 * range) return missing;
  return is_spike || code < others.min - range / 4 ? ambiguous : measurement;
}

}  // namespace

bool is_customary_missing_code(double value) {
  static const std::vector<double> magnitudes = [] {
    std::vector<double> list = {9, 99.9, 999.9, 9999.9, 99.99, 999.99, 9999.99};
    for (const double ones : {11, 111, 1111, 11111, 111111})
      list.append_range(std::array{7 * ones, 8 * ones, 9 * ones});
    return list;
  }();
  return value == -1 || std::ranges::contains(magnitudes, std::abs(value));
}

void replace_missing_codes(const TextColumn& column, const Config& config, std::vector<double>& values) {
  std::map<double, std::size_t> code_counts;
  std::vector<double> measurements;
  for (const double value : values) {
    if (is_customary_missing_code(value)) {
      ++code_counts[value];
    } else if (!std::isnan(value)) {
      measurements.push_back(value);
    }
  }
  if (code_counts.empty()) return;
  const ValueDistribution others = summarise_values(std::move(measurements));
  for (const auto [code, count] : code_counts) {
    CodeMeaning meaning = classify_code(code, count, others);
    if (has_version_1_defaults(config)) {
      meaning = code == kPlinkMissing ? CodeMeaning::missing : CodeMeaning::measurement;
    } else if (!config.missing_values.empty() &&
               (meaning == CodeMeaning::ambiguous || code != kPlinkMissing)) {
      meaning = CodeMeaning::measurement;  // the listed codes are NA by now
    }
    if (meaning == CodeMeaning::ambiguous) {
      throw InputError(
          fmt::format("{0}: {1} could be a measurement or a code for a missing value. Set `missing_values` "
                      "to {1} if it is "
                      "a code, or to NA if it is not.",
                      column.place(std::ranges::find(values, code) - values.begin()), code));
    }
    if (meaning == CodeMeaning::measurement) continue;
    std::ranges::replace(values, code, kNoValue);
    spdlog::log(code == kPlinkMissing ? spdlog::level::info : spdlog::level::warn,
                "{}: taking {} for missing in {} rows", column.place(), code, count);
  }
}

}  // namespace episweep
