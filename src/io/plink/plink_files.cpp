#include "io/plink/plink_files.hpp"

#include "cohort/subset.hpp"

#include "io/plink/bed.hpp"
#include "io/plink/bim.hpp"
#include "io/plink/fam.hpp"
#include "io/subjects/roles.hpp"

namespace episweep {
namespace {

// Tab completion leaves an extension, or its dot, on the prefix.
std::filesystem::path member(std::filesystem::path prefix, std::string_view extension) {
  const std::filesystem::path given = prefix.extension();
  if (given == "." || given == ".bed" || given == ".bim" || given == ".fam") prefix.replace_extension();
  return prefix += extension;
}

class PlinkFiles final : public GenotypeFiles {
 public:
  PlinkFiles(const Config& config, VariantFilter& filter)
      : prefixes_(config.bfile), filter_(filter), fam_(read_fam(member(prefixes_.front(), ".fam"), config)) {
    for (const auto& prefix : prefixes_.subspan(1))
      fam_.require_same_subjects(read_fam(member(prefix, ".fam"), config));
  }

  const Sheet& sheet() const override { return fam_; }

  void read_variants(std::span<const int> subjects, VariableList& variables) override {
    for (const auto& prefix : prefixes_) declare_chromosomes(member(prefix, ".bim"), filter_);
    std::vector<std::uint8_t> copies;
    for (const auto& prefix : prefixes_) {
      Bim bim = read_bim(member(prefix, ".bim"), filter_);
      BedReader bed(member(prefix, ".bed"), fam_.size(), bim.variants);
      for (auto& [number, site] : bim.admitted) {
        bed.read(number, copies);
        keep_only(copies, subjects);
        variables.add(std::move(site), copies);
      }
    }
  }

 private:
  std::span<const std::filesystem::path> prefixes_;
  VariantFilter& filter_;
  Sheet fam_;
};

}  // namespace

std::unique_ptr<GenotypeFiles> open_plink(Config& config, VariantFilter& filter) {
  if (lacks_trait(config)) config.trait = kFamColumns[kFamTrait];
  return std::make_unique<PlinkFiles>(config, filter);
}

}  // namespace episweep
