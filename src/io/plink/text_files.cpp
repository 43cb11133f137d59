#include "io/plink/text_files.hpp"

#include <fmt/format.h>

#include "episweep/error.hpp"
#include "io/plink/bim.hpp"
#include "io/plink/fam.hpp"
#include "io/subjects/roles.hpp"
#include "io/variants/allele_calls.hpp"

namespace episweep {
namespace {

constexpr int kTpedSiteColumnCount = 4;

// The file beside x.ped or x.ped.gz, itself plain or gzipped.
std::filesystem::path find_companion_file(std::filesystem::path path, const char* extension) {
  if (path.extension() == ".gz") path.replace_extension();
  path.replace_extension(extension);
  std::filesystem::path gzipped = path.string() + ".gz";
  return !std::filesystem::exists(path) && std::filesystem::exists(gzipped) ? gzipped : path;
}

// A call takes two cells, or one as in AG.
int count_cells_per_call(const RowReader& row, std::size_t leading_count, std::size_t call_count,
                         std::string_view noun) {
  for (const int cell_count : {2, 1}) {
    const std::size_t size = row.cells().size();
    // Half a row of single alleles is a truncated row, not one of pairs.
    if (size == leading_count + cell_count * call_count &&
        (cell_count == 2 || row.cells()[size - 1].size() > 1))
      return cell_count;
  }
  throw InputError(
      fmt::format("{}: the row has {} cells, but {} {} need {}. It is truncated or belongs to other files, "
                  "so copy them again.",
                  row.place(), row.cells().size(), call_count, noun, leading_count + 2 * call_count));
}

class PedFile final : public GenotypeFiles {
 public:
  PedFile(const Config& config, VariantFilter& filter)
      : fam_(make_fam_sheet(config.table, config)), alleles_(config) {
    RowReader rows(LineReader(config.table), kBlanks);
    const int variant_count = read_map(find_companion_file(config.table, ".map"), filter);
    while (rows.next()) {
      const int cell_count = count_cells_per_call(rows, kFamColumns.size(), variant_count, "variants");
      fam_.add_row(rows.cells(), rows.line());
      for (Variant& variant : variants_)
        alleles_.append_call(rows, kFamColumns.size() + cell_count * variant.index, cell_count,
                             variant.calls);
    }
    if (fam_.size() == 0)
      throw InputError(fmt::format("{} is empty. Give it a line per subject.", config.table.string()));
  }

  const Sheet& sheet() const override { return fam_; }

  void read_variants(std::span<const int> subjects, VariableList& variables) override {
    for (Variant& variant : variants_)
      alleles_.add_variant(std::move(variant.site), std::exchange(variant.calls, {}), subjects, variables);
  }

 private:
  struct Variant {
    int index;  // in the .map
    Site site;
    PackedColumn calls;
  };

  // Returns the number of rows. The column of centimorgans may be absent.
  int read_map(const std::filesystem::path& path, VariantFilter& filter) {
    constexpr auto kMapColumns = std::to_array<std::string_view>({"CHR", "ID", "CM", "POS"});
    declare_chromosomes(path, filter);
    int index = 0;
    for (RowReader rows{LineReader(path), kBlanks}; rows.next(); ++index) {
      if (rows.cells().size() != kMapColumns.size() - 1) rows.require_cells(kMapColumns);
      if (std::optional<Site> site = filter.admit_site(rows, 0, 1, rows.cells().size() - 1))
        variants_.push_back({index, std::move(*site), {}});
    }
    if (index == 0) throw InputError(fmt::format("{} is empty. Give it a line per variant.", path.string()));
    return index;
  }

  Sheet fam_;
  AlleleCalls alleles_;
  std::vector<Variant> variants_;
};

class TpedFile final : public GenotypeFiles {
 public:
  TpedFile(const Config& config, VariantFilter& filter)
      : rows_(LineReader(config.table), kBlanks),
        filter_(filter),
        fam_(read_fam(find_companion_file(config.table, ".tfam"), config)),
        alleles_(config) {}

  const Sheet& sheet() const override { return fam_; }

  void read_variants(std::span<const int> subjects, VariableList& variables) override {
    declare_chromosomes(rows_.path(), filter_);
    if (!rows_.next())
      throw InputError(fmt::format("{} is empty. Give it a line per variant.", rows_.path().string()));
    do {
      const int cell_count = count_cells_per_call(rows_, kTpedSiteColumnCount, fam_.size(), "subjects");
      std::optional<Site> site = filter_.admit_site(rows_, 0, 1, kTpedSiteColumnCount - 1);
      if (!site) continue;
      PackedColumn calls;
      for (int subject = 0; subject < fam_.size(); ++subject)
        alleles_.append_call(rows_, kTpedSiteColumnCount + cell_count * subject, cell_count, calls);
      alleles_.add_variant(std::move(*site), calls, subjects, variables);
    } while (rows_.next());
  }

 private:
  RowReader rows_;
  VariantFilter& filter_;
  Sheet fam_;
  AlleleCalls alleles_;
};

}  // namespace

std::unique_ptr<GenotypeFiles> open_ped(Config& config, VariantFilter& filter) {
  if (lacks_trait(config)) config.trait = kFamColumns[kFamTrait];
  return std::make_unique<PedFile>(config, filter);
}

std::unique_ptr<GenotypeFiles> open_tped(Config& config, VariantFilter& filter) {
  if (lacks_trait(config)) config.trait = kFamColumns[kFamTrait];
  return std::make_unique<TpedFile>(config, filter);
}

}  // namespace episweep
