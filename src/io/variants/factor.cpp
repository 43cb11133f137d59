#include "io/variants/factor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "episweep/error.hpp"
#include "io/text/text.hpp"
#include "io/variants/call_dictionary.hpp"
#include "io/variants/levels.hpp"

namespace episweep {
namespace {

Variable read_factor(const JoinedColumn& column, std::span<const int> subjects,
                     std::span<const std::string> missing_tokens) {
  CallDictionary dictionary(parse_factor_level, missing_tokens);
  std::map<std::string, std::uint8_t> code_of_text;  // without regard to letter case
  std::vector<Call> calls = {Call{}};
  code_of_text[calls.front().text] = 0;
  std::vector<std::uint8_t> codes;
  codes.reserve(subjects.size());
  for (const int subject : subjects) {
    const Call& call = dictionary[dictionary.id_of(column[subject])];
    const auto [entry, is_new] = code_of_text.try_emplace(lower_case(call.text), calls.size());
    if (is_new && calls.size() > kMaxFactorLevels) {
      throw InputError(fmt::format(
          "{}: with '{}' the factor has more than {} levels. Merge levels, or move the column from `factors` "
          "to `covariates` or `ignore`.",
          column.place(subject), call.text, kMaxFactorLevels));
    }
    if (is_new) calls.push_back(call);
    std::string& spelling = calls[entry->second].text;
    spelling = std::min(spelling, call.text);  // whatever the order of the rows
    codes.push_back(entry->second);
  }
  settle_column(calls);
  return make_variable(column.cells.name(), calls, std::move(codes), Variable::Kind::factor);
}

}  // namespace

std::vector<Variable> read_factors(const Join& join, const Config& config, std::span<const int> subjects) {
  std::vector<Variable> factors;
  for (const std::string& name : config.factors) {
    const JoinedColumn column = join.column(name);
    if (std::ranges::contains(factors, column.cells.name(), &Variable::name)) continue;
    factors.push_back(read_factor(column, subjects, list_missing_call_tokens(config)));
  }
  return factors;
}

}  // namespace episweep
