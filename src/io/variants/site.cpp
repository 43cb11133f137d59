#include "io/variants/site.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "episweep/error.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

std::string genotype_name(const std::string& first, const std::string& second) {
  return std::min(first, second) + '/' + std::max(first, second);
}

bool counts_major_allele(std::span<const std::uint8_t> copies) {
  if (const int lead = count_equal(copies, 2) - count_equal(copies, 0); lead != 0) return lead > 0;
  const auto homozygote = std::ranges::find_if(copies, [](std::uint8_t count) { return count % 2 == 0; });
  return homozygote != copies.end() && *homozygote == 2;
}

}  // namespace

std::string variant_name(std::string_view id, std::string_view chromosome, std::int64_t position) {
  return id == "." ? fmt::format("{}:{}", chromosome, position) : std::string(id);
}

std::int64_t parse_position(std::string_view text, const std::function<std::string()>& get_location) {
  constexpr double kLimit = 1e15;
  const std::optional<double> number = parse_number(text);
  if (number && std::abs(*number) < kLimit && *number == std::floor(*number))
    return static_cast<std::int64_t>(*number);
  throw InputError(
      fmt::format("{}, column 'POS': '{:.40}' is not a position. Give a whole number, or 0 if it is unknown.",
                  get_location(), text));
}

std::uint8_t round_dosage(float dosage) {
  constexpr float kTolerance = 0.1F + 1e-5F;  // and a little for the rounding of 0.1 to a float
  for (std::uint8_t copies = 0; copies <= 2; ++copies) {
    if (std::abs(dosage - copies) <= kTolerance) return copies;
  }
  return kNoCall;
}

Locus locus_of(std::string_view chromosome, std::int64_t position) {
  return position == 0 || chromosome == "0" ? Locus{} : Locus{std::string(chromosome), position};
}

int minor_allele_count(std::span<const std::uint8_t> copies) {
  return count_equal(copies, 1) + 2 * std::min(count_equal(copies, 0), count_equal(copies, 2));
}

Variable make_variant(Site site, std::span<std::uint8_t> copies) {
  std::string& minor = site.counted_allele;
  std::string& major = site.other_allele;
  if (counts_major_allele(copies)) {
    std::swap(minor, major);
    for (std::uint8_t& count : copies) count = count % 2 == 0 ? 2 - count : count;
  }
  return {std::move(site.name),
          {genotype_name(major, major), genotype_name(major, minor), genotype_name(minor, minor)},
          copies};
}

}  // namespace episweep
