#include "io/variants/allele_calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "cohort/frequency.hpp"
#include "cohort/subset.hpp"
#include "episweep/error.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

// One letter is a homozygote or an IUPAC heterozygote. An allele 0 or N makes the call missing.
Call parse_allele_pair(std::string_view cell) {
  static const std::map<std::string, std::string> iupac_pairs = {{"R", "AG"}, {"Y", "CT"}, {"S", "CG"},
                                                                 {"W", "AT"}, {"K", "GT"}, {"M", "AC"}};
  if (is_missing_value(cell)) return {};
  std::string text = upper_case(cell);
  if (text.size() == 1) text = iupac_pairs.contains(text) ? iupac_pairs.at(text) : text + text;
  if (text.size() == 2) text.insert(1, "/");
  const Call call = parse_genotype(text);
  return call.text.starts_with("0/") || call.text.ends_with("/0") ? Call{} : call;
}

}  // namespace

AlleleCalls::AlleleCalls(const Config& config) : dictionary_(parse_allele_pair, config.missing_genotypes) {}

void AlleleCalls::append_call(const RowReader& row, int column, int cell_count, PackedColumn& calls) {
  pair_ = row.cells()[column];
  if (cell_count == 2) pair_.append(1, '/').append(row.cells()[column + 1]);
  const int id = dictionary_.id_of(pair_);
  calls.push_back(id);
  const Call::Kind kind = dictionary_[id].kind;
  if (kind != Call::Kind::word && kind != Call::Kind::number && !calls.overflowed()) return;
  throw InputError(
      fmt::format("{}, column {}: '{:.40}' is not a pair of alleles, or the variant has over {} genotypes. "
                  "Correct it, or list it in `missing_genotypes`.",
                  row.place(), column + 1, pair_, PackedColumn::kMaxValues));
}

void AlleleCalls::add_variant(Site site, const PackedColumn& calls, std::span<const int> subjects,
                              VariableList& variables) const {
  std::vector<Call> genotypes;
  for (const int id : calls.values()) genotypes.push_back(dictionary_[id]);
  settle_column(genotypes);
  std::vector<std::uint8_t> codes = calls.codes();
  keep_only(codes, subjects);

  std::map<std::string_view, int> allele_counts;
  for (int code = 0; code < std::ssize(genotypes); ++code) {
    const auto pair = alleles_of(genotypes[code].text);
    const int count = count_equal(codes, code);
    if (!pair || count == 0) continue;
    for (const std::string_view allele : *pair) allele_counts[allele] += count;
  }
  std::vector<std::string_view> alleles(std::from_range, std::views::keys(allele_counts));
  std::ranges::stable_sort(alleles, std::greater{},
                           [&](std::string_view allele) { return allele_counts.at(allele); });
  site.counted_allele = alleles.size() > 1 ? alleles[1] : ".";
  site.other_allele = alleles.size() == 1 || alleles.size() == 2 ? alleles[0] : kOtherAllele;

  std::vector<std::uint8_t> copies_by_code(genotypes.size());
  std::ranges::transform(genotypes, copies_by_code.begin(), [&](const Call& call) {
    return call.kind == Call::Kind::missing ? kNoCall : copies_in(call.text, site.counted_allele);
  });
  for (std::uint8_t& code : codes) code = copies_by_code[code];
  variables.add(std::move(site), codes);
}

}  // namespace episweep
