#include "io/text/call.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "io/text/text.hpp"

namespace episweep {
namespace {

using Alleles = std::pair<std::string_view, std::string_view>;

std::optional<Alleles> split_alleles(std::string_view cell) {
  const std::size_t mark = cell.size() == 3 && cell[1] == ' ' ? 1 : cell.find_first_of("/|");
  if (mark != std::string_view::npos && mark > 0 && mark + 1 < cell.size()) {
    return Alleles(cell.substr(0, mark), cell.substr(mark + 1));
  }
  if (cell.size() != 2) return std::nullopt;
  // Bases, an array's A and B, insertion and deletion, + and -, N for no call; or one letter twice, as in Rr.
  const std::string upper = upper_case(cell);
  if (upper.find_first_not_of("ACGTBIDN+-") != std::string::npos && upper[0] != upper[1]) return std::nullopt;
  return Alleles(cell.substr(0, 1), cell.substr(1));
}

// A deleted gene, such as GSTM1, has the genotype null.
bool is_missing_call(std::string_view cell) { return is_missing_value(cell) && lower_case(cell) != "null"; }

bool is_missing_allele(std::string_view allele) {
  return is_missing_call(allele) || upper_case(allele) == "N";
}

bool is_only_dashes(const Call& call) { return call.text.find_first_not_of("-/|") == std::string::npos; }

bool gives_dashes_a_meaning(const Call& call) {
  if (call.kind == Call::Kind::number || is_only_dashes(call)) return false;
  return call.text.contains('+') || call.text.starts_with('-') || call.text.ends_with('-');
}

bool is_lone_base(const Call& call) {
  return call.text.size() == 1 && call.text.find_first_of("ACGTacgt") == 0;
}

}  // namespace

Call parse_factor_level(std::string_view cell) {
  if (is_missing_call(cell)) return {};
  return {parse_number(cell) ? Call::Kind::number : Call::Kind::word, normalise_number(cell)};
}

Call parse_genotype(std::string_view cell) {
  Call call = parse_factor_level(cell);
  const std::optional<Alleles> alleles = split_alleles(cell);
  if (call.kind != Call::Kind::word || !alleles) return call;

  auto [first, second] = *alleles;
  if (is_missing_allele(first) || is_missing_allele(second)) return {};
  if (std::pair(upper_case(second), second) < std::pair(upper_case(first), first)) std::swap(first, second);
  return {
      parse_number(first) && parse_number(second) ? Call::Kind::numbered_alleles : Call::Kind::named_alleles,
      fmt::format("{}/{}", first, second)};
}

void settle_column(std::span<Call> calls) {
  if (std::ranges::none_of(calls, gives_dashes_a_meaning))
    std::ranges::replace_if(calls, is_only_dashes, Call{});
  if (!std::ranges::contains(calls, Call::Kind::named_alleles, &Call::kind)) return;
  for (Call& call : calls) {
    if (is_lone_base(call)) call = parse_genotype(call.text + call.text);
  }
}

}  // namespace episweep
