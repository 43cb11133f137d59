#pragma once

#include <span>
#include <string>
#include <string_view>

namespace episweep {

// What a cell of a searched column holds.
struct Call {
  enum class Kind { missing, number, named_alleles, numbered_alleles, word };

  Kind kind = Kind::missing;
  // One spelling for all equal cells, apart from letter case: 1.0 is "1"; GA, A|G and G/A are "A/G".
  std::string text;

  bool is_allele_count() const { return text == "0" || text == "1" || text == "2"; }
};

// In a factor, two letters are a word and not a genotype.
Call parse_factor_level(std::string_view cell);
Call parse_genotype(std::string_view cell);

// Settles the calls that only the rest of their column explains. `-`, `--` and `-/-` are missing unless it
// has `+` or a `-` allele, and a lone base beside pairs is a homozygote.
void settle_column(std::span<Call> calls);

}  // namespace episweep
