#include "io/variants/call_dictionary.hpp"

#include "config/methods.hpp"
#include "io/text/text.hpp"

namespace episweep {

std::vector<std::string> list_missing_call_tokens(const Config& config) {
  std::vector<std::string> tokens = config.missing_genotypes;
  if (!has_version_1_defaults(config)) tokens.append_range(std::array{"-99", "-999", "-9999"});
  return tokens;
}

CallDictionary::CallDictionary(Parser parse, std::span<const std::string> missing_tokens) : parse_(parse) {
  for (const std::string& token : missing_tokens) missing_.insert(lower_case(parse_(token).text));
}

int CallDictionary::look_up(std::string_view cell) {
  if (const auto known = id_of_spelling_.find(cell); known != id_of_spelling_.end()) return known->second;
  Call call = parse_(cell);
  if (missing_.contains(lower_case(call.text))) call = {};
  const auto [entry, is_new] = id_of_call_.try_emplace(call.text, static_cast<int>(calls_.size()));
  if (is_new) calls_.push_back(std::move(call));
  id_of_spelling_.emplace(cell, entry->second);
  return entry->second;
}

}  // namespace episweep
