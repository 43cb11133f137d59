#include "io/variants/levels.hpp"

#include <algorithm>
#include <map>

#include "io/text/text.hpp"

namespace episweep {
namespace {

// In the textbook coding AA, Aa, aa, only letter case tells the alleles apart.
bool case_marks_alleles(std::span<const Call> calls) {
  const auto heterozygote = std::ranges::find_if(calls, [](const Call& call) {
    return call.kind == Call::Kind::named_alleles && call.text.size() == 3 && call.text[0] != call.text[2];
  });
  if (heterozygote == calls.end()) return false;
  const std::string folded = upper_case(heterozygote->text);
  return folded[0] == folded[2] && std::ranges::all_of(calls, [&](const Call& call) {
           return call.kind == Call::Kind::missing || upper_case(call.text) == folded;
         });
}

}  // namespace

Variable make_variable(std::string name, std::span<const Call> calls, std::vector<std::uint8_t> codes,
                       Variable::Kind kind) {
  const bool keep_case = case_marks_alleles(calls);
  const auto key_of = [&](const Call& call) { return keep_case ? call.text : upper_case(call.text); };
  std::map<std::string, std::string, decltype(&value_precedes)> name_of_key(value_precedes);
  for (const Call& call : calls) {
    if (call.kind == Call::Kind::missing) continue;
    const std::string spelling = call.kind == Call::Kind::named_alleles ? key_of(call) : call.text;
    std::string& level_name = name_of_key.try_emplace(key_of(call), spelling).first->second;
    level_name = std::min(level_name, spelling);
  }

  std::vector<std::string> level_names;
  level_names.reserve(name_of_key.size());
  for (const auto& [key, level_name] : name_of_key) level_names.push_back(level_name);
  // A missing call has no key, which puts it past the last level.
  std::vector<std::uint8_t> state_of_code;
  state_of_code.reserve(calls.size());
  for (const Call& call : calls) {
    state_of_code.push_back(std::distance(name_of_key.begin(), name_of_key.find(key_of(call))));
  }
  for (std::uint8_t& code : codes) code = state_of_code[code];
  return {std::move(name), std::move(level_names), codes, kind};
}

}  // namespace episweep
