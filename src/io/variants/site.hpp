#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cohort/variable.hpp"
#include "episweep/details.hpp"

namespace episweep {

// Readers give each subject 0, 1 or 2 copies of the counted allele, or this.
inline constexpr std::uint8_t kNoCall = 3;

// Stands for an allele that the file does not name, or for several.
inline constexpr std::string_view kOtherAllele = "other";

// One allele of a variant, against the rest.
struct Site {
  std::string name;
  Locus locus;  // equal for the alleles of one site; without a chromosome if the site is unknown
  std::string counted_allele;
  std::string other_allele;
};

// The ID, or CHR:POS where that is a dot.
std::string variant_name(std::string_view id, std::string_view chromosome, std::int64_t position);
// A whole number, which R may write as 1e+05. Otherwise throws an InputError that starts with
// `get_location()`.
std::int64_t parse_position(std::string_view text, const std::function<std::string()>& get_location);
// Position 0 and chromosome 0 stand for unknown.
Locus locus_of(std::string_view chromosome, std::int64_t position);

// A dosage within 0.1 of 0, 1 or 2, as in PLINK 2. Any other, NaN included, is kNoCall.
std::uint8_t round_dosage(float dosage);

int minor_allele_count(std::span<const std::uint8_t> copies);

// The levels run from the commoner homozygote to the rarer, or on a tie from the one that comes first, so it
// makes no difference which allele a file counts. Overwrites `copies`.
Variable make_variant(Site site, std::span<std::uint8_t> copies);

}  // namespace episweep
