#include "io/vcf/vcf_calls.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>

#include "cohort/subset.hpp"
#include "episweep/error.hpp"
#include "io/variants/site.hpp"

namespace episweep {
namespace {

// A haploid call counts as a homozygote, as in a .bed. Without branches, so that loops over it vectorise.
template <typename Value>
std::uint8_t copies_in(Value first_value, Value second_value, Value vector_end, Value allele) {
  const Value first = bcf_gt_allele(first_value);
  const Value second = bcf_gt_allele(second_value == vector_end ? first_value : second_value);
  const std::uint8_t copies = static_cast<int>(first == allele) + static_cast<int>(second == allele);
  return (first | second) < 0 ? kNoCall : copies;
}

// The usual genotypes, two bytes per sample and all of listed alleles, in place. Otherwise empty.
std::span<const std::int8_t> find_plain_genotypes(const VcfReader& reader) {
  constexpr int kMostAllelesInAByte = 63;
  const int alleles = reader.record()->n_allele;
  const bcf_fmt_t* const field = bcf_get_fmt(reader.header(), reader.record(), "GT");
  if (field == nullptr || field->type != BCF_BT_INT8 || field->n != 2 || alleles > kMostAllelesInAByte)
    return {};
  const std::span values(reinterpret_cast<const std::int8_t*>(field->p), field->p_len);
  std::int8_t highest = 0;
  for (const std::int8_t value : values) highest = std::max(highest, value);
  if (bcf_gt_allele(highest) >= alleles) return {};
  return values;
}

// A missing dosage is a NaN.
std::uint8_t copies_in(std::span<const float> dosages, int allele) {
  return std::ssize(dosages) < allele ? kNoCall : round_dosage(dosages[allele - 1]);
}

// Whether a sample's DP, or every count of its AD, is 0. They are text in a VCF and integers in a BCF.
bool has_zero_depth(const bcf_fmt_t& field, int sample) {
  const std::string_view bytes(reinterpret_cast<const char*>(field.p) + std::size_t{1} * field.size * sample,
                               field.size);
  if (field.type != BCF_BT_CHAR)
    return !bytes.empty() && bytes.find_first_not_of('\0') == std::string_view::npos;
  return bytes.starts_with('0') &&
         bytes.find_first_not_of(std::string_view("0,.\0", 4)) == std::string_view::npos;
}

}  // namespace

bool VcfCalls::load(const VcfReader& reader) {
  samples_without_reads_.clear();
  plain_genotypes_ = find_plain_genotypes(reader);
  if (!plain_genotypes_.empty()) {
    find_calls_without_reads(reader);
    return true;
  }

  const bcf_hdr_t* const header = reader.header();
  // A negative count says that the field is absent, or is declared with another type.
  const auto width = [&](int values) { return std::max(values, 0) / bcf_hdr_nsamples(header); };
  genotypes_.width =
      width(bcf_get_genotypes(header, reader.record(), &genotypes_.values, &genotypes_.capacity));
  if (genotypes_.width > 0) {
    blank_odd_genotypes(reader);
    find_calls_without_reads(reader);
    return true;
  }
  dosages_.width =
      width(bcf_get_format_float(header, reader.record(), "DS", &dosages_.values, &dosages_.capacity));
  if (dosages_.width > 0) ++dosage_records_;
  return dosages_.width > 0;
}

void VcfCalls::find_calls_without_reads(const VcfReader& reader) {
  const auto find_field = [&](const char* key) { return bcf_get_fmt(reader.header(), reader.record(), key); };
  const bcf_fmt_t* const depths = find_field("DP") != nullptr ? find_field("DP") : find_field("AD");
  // An imputed call needs no reads.
  if (!checks_calls_ || depths == nullptr ||
      std::ranges::any_of(std::array{"DS", kUnreadDosageKey, "GP"}, find_field))
    return;
  const auto is_reference = [](auto call) {
    return bcf_gt_allele(call[0]) == 0 &&
           std::ranges::none_of(call, [](int value) { return bcf_gt_allele(value) > 0; });
  };
  for (const int sample : subjects_) {
    if (has_zero_depth(*depths, sample) &&
        (plain_genotypes_.empty() ? is_reference(genotypes_.of(sample))
                                  : is_reference(plain_genotypes_.subspan(2 * std::size_t{1} * sample, 2))))
      samples_without_reads_.push_back(sample);
  }
  zero_depth_call_count_ += std::ssize(samples_without_reads_);
}

void VcfCalls::blank_odd_genotypes(const VcfReader& reader) {
  std::size_t polyploid_count = 0;
  const int alleles = reader.record()->n_allele;
  const auto is_unlisted = [&](std::int32_t value) { return bcf_gt_allele(value) >= alleles; };
  for (const int sample : subjects_) {
    const std::span<std::int32_t> call = genotypes_.of(sample);
    const bool is_polyploid = call.size() > 2 && call[2] != bcf_int32_vector_end;
    if (!is_polyploid && std::ranges::none_of(call, is_unlisted)) continue;
    call[0] = bcf_gt_missing;
    polyploid_count += is_polyploid ? 1 : 0;
    if (odd_calls_++ == 0) first_odd_call_ = fmt::format("{}, sample {}", reader.place(), sample + 1);
  }
  if (checks_calls_ && polyploid_count > 1 && 2 * polyploid_count > subjects_.size()) {
    throw InputError(
        fmt::format("{}: most calls are polyploid, and only haploid and diploid calls are read. Give allele "
                    "dosages in a `table`, "
                    "with the variants in `factors`, or `exclude` the variant.",
                    reader.place()));
  }
}

void VcfCalls::count(int allele, std::vector<std::uint8_t>& copies) const {
  const int samples = subjects_.back() + 1;
  copies.resize(samples);
  std::uint8_t* const out = copies.data();
  if (!plain_genotypes_.empty()) {
    const std::int8_t* const values = plain_genotypes_.data();
    for (int i = 0; i < samples; ++i)
      out[i] = copies_in<std::int8_t>(values[2 * i], values[2 * i + 1], bcf_int8_vector_end, allele);
  } else if (genotypes_.width > 0) {
    for (const int i : subjects_) {
      const std::span<const std::int32_t> call = genotypes_.of(i);
      out[i] = copies_in(call[0], call[call.size() > 1 ? 1 : 0], bcf_int32_vector_end, allele);
    }
  } else {
    for (const int i : subjects_) out[i] = copies_in(dosages_.of(i), allele);
  }
  for (const int sample : samples_without_reads_) out[sample] = kNoCall;
  keep_only(copies, subjects_);
}

void VcfCalls::log_summary() const {
  if (dosage_records_ > 0) {
    spdlog::info(
        "{} variants have only dosages; those within 0.1 of 0, 1 or 2 are calls, and the rest are missing",
        dosage_records_);
  }
  if (zero_depth_call_count_ > 0)
    spdlog::info("Taking {} reference calls for missing that have depth 0", zero_depth_call_count_);
  if (odd_calls_ > 0) {
    spdlog::warn(
        "Taking {} calls for missing that have over two alleles, or one that ALT lacks. The first is in {}.",
        odd_calls_, first_odd_call_);
  }
}

}  // namespace episweep
