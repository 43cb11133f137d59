#include "io/vcf/vcf_files.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "config/methods.hpp"
#include "episweep/error.hpp"

#include "io/vcf/vcf_calls.hpp"
#include "io/vcf/vcf_reader.hpp"

namespace episweep {
namespace {

Sheet read_samples(const VcfReader& reader) {
  const bcf_hdr_t* const header = reader.header();
  return make_sample_sheet(
      std::vector<std::string>(header->samples, header->samples + bcf_hdr_nsamples(header)), reader.path(),
      reader.line());
}

// Of several ALT alleles, counts the one that would be kept if each had its own record. True if the subjects
// have another of them too.
bool count_best_allele(const bcf1_t& record, const VcfCalls& calls, Site& site,
                       std::vector<std::uint8_t>& copies) {
  int best = 1;
  int present = 0;
  for (int allele = 1, most = -1; record.n_allele > 2 && std::cmp_less(allele, +record.n_allele); ++allele) {
    calls.count(allele, copies);
    if (count_equal(copies, 1) + count_equal(copies, 2) == 0) continue;
    ++present;
    if (const int count = minor_allele_count(copies); count > most)
      std::tie(best, most) = std::pair(allele, count);
  }
  calls.count(best, copies);
  site.counted_allele = record.n_allele > 1 ? record.d.allele[best] : ".";
  site.other_allele = present > 1 ? kOtherAllele : record.d.allele[0];
  return present > 1;
}

class VcfFiles final : public GenotypeFiles {
 public:
  VcfFiles(const Config& config, VariantFilter& filter)
      : config_(config),
        paths_(config.vcf),
        filter_(filter),
        first_(paths_.front()),
        samples_(read_samples(first_)) {}

  const Sheet& sheet() const override { return samples_; }

  void read_variants(std::span<const int> subjects, VariableList& variables) override {
    VcfCalls calls(subjects, /*checks_calls=*/!has_version_1_defaults(config_));
    read_records(first_, calls, variables);
    for (const std::filesystem::path& path : paths_.subspan(1)) {
      VcfReader reader(path);
      samples_.require_same_subjects(read_samples(reader));
      read_records(reader, calls, variables);
    }
    if (records_ == 0) {
      throw InputError(fmt::format("{} has no records, and so no genotypes. Give a file with variants.",
                                   first_.path().string()));
    }
    calls.log_summary();
    if (multiallelic_ > 0) {
      spdlog::info("{} variants have several ALT alleles; the commonest is set against all other alleles",
                   multiallelic_);
    }
  }

 private:
  void read_records(VcfReader& reader, VcfCalls& calls, VariableList& variables) {
    for (const std::string& contig : reader.get_declared_contigs()) filter_.declare_chromosome(contig);
    std::vector<std::uint8_t> copies;
    for (; reader.next(); ++records_) {
      const bcf1_t& record = *reader.record();
      const std::string_view chromosome = bcf_seqname_safe(reader.header(), &record);
      Site site;
      site.name = variant_name(record.d.id, chromosome, record.pos + 1);
      if (!filter_.admits(site.name, chromosome)) continue;
      reader.load_samples();
      if (!calls.load(reader)) {
        filter_.reject_unusable(site.name);
        continue;
      }
      site.locus = locus_of(chromosome, record.pos + 1);
      if (count_best_allele(record, calls, site, copies)) ++multiallelic_;
      variables.add(std::move(site), copies);
    }
  }

  const Config& config_;
  std::span<const std::filesystem::path> paths_;
  VariantFilter& filter_;
  VcfReader first_;  // stays open, because it may be a pipe
  Sheet samples_;
  std::int64_t records_ = 0;
  std::int64_t multiallelic_ = 0;
};

}  // namespace

std::unique_ptr<GenotypeFiles> open_vcf(const Config& config, VariantFilter& filter) {
  auto files = std::make_unique<VcfFiles>(config, filter);
  require_named_trait(config, config.vcf.front());
  return files;
}

}  // namespace episweep
