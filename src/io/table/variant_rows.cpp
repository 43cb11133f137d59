#include "io/table/variant_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "episweep/error.hpp"
#include "io/text/text.hpp"
#include "io/variants/allele_calls.hpp"

namespace episweep {
namespace {

struct RowFormat {
  std::array<std::string_view, 4> leading_names;  // as bare names
  int chromosome_column;
  int id_column;
  int first_sample_column;
};

constexpr RowFormat kTraw = {{"chr", "snp", "cm", "pos"}, 0, 1, 6};
constexpr RowFormat kHapMap = {{"rs", "alleles", "chrom", "pos"}, 2, 0, 11};
constexpr int kPositionColumn = 3;
constexpr int kTrawCountedColumn = 4;
constexpr int kTrawOtherColumn = 5;

bool has_format(const Header& header, const RowFormat& format) {
  return std::ssize(header.names()) > format.first_sample_column &&
         std::ranges::equal(std::span(header.names()).first(format.leading_names.size()),
                            format.leading_names, {}, bare_name);
}

// A .traw names a subject FID_IID. Where no heading has a real family, the IID is certain despite any
// underscores.
std::vector<std::string> list_traw_ids(std::span<const std::string> headings) {
  std::vector<std::string> ids;
  for (const std::string& heading : headings) {
    const std::string half = heading.substr(0, heading.size() / 2);
    if (heading == fmt::format("{0}_{0}", half)) {
      ids.push_back(half);
    } else if (heading.starts_with("0_")) {
      ids.push_back(heading.substr(2));
    } else {
      return {headings.begin(), headings.end()};
    }
  }
  return ids;
}

Sheet read_row_samples(const Table& table, bool is_traw) {
  const auto headings =
      std::span(table.header().names()).subspan((is_traw ? kTraw : kHapMap).first_sample_column);
  const Header& header = table.header();
  return make_sample_sheet(is_traw ? list_traw_ids(headings) : std::vector(headings.begin(), headings.end()),
                           header.path(), header.get_line());
}

class VariantRows final : public GenotypeFiles {
 public:
  VariantRows(std::unique_ptr<Table> table, const Config& config, VariantFilter& filter)
      : table_(std::move(table)),
        filter_(filter),
        is_traw_(has_format(table_->header(), kTraw)),
        samples_(read_row_samples(*table_, is_traw_)),
        alleles_(config) {}

  const Sheet& sheet() const override { return samples_; }

  void read_variants(std::span<const int> subjects, VariableList& variables) override {
    const RowFormat& format = is_traw_ ? kTraw : kHapMap;
    do {
      std::optional<Site> site =
          filter_.admit_site(table_->row(), format.chromosome_column, format.id_column, kPositionColumn);
      if (!site) continue;
      if (is_traw_) {
        add_traw_variant(std::move(*site), subjects, variables);
      } else {
        add_hapmap_variant(std::move(*site), subjects, variables);
      }
    } while (table_->next());
  }

 private:
  void add_traw_variant(Site site, std::span<const int> subjects, VariableList& variables) const {
    const StringList& cells = table_->row().cells();
    site.counted_allele = cells[kTrawCountedColumn];
    site.other_allele = cells[kTrawOtherColumn].contains(',') ? kOtherAllele : cells[kTrawOtherColumn];
    std::vector<std::uint8_t> copies;
    copies.reserve(subjects.size());
    for (const int subject : subjects) {
      const std::string_view cell = cells[kTraw.first_sample_column + subject];
      const std::optional<double> dosage = parse_number(cell);
      if (dosage && *dosage >= 0 && *dosage <= 2) {
        copies.push_back(round_dosage(static_cast<float>(*dosage)));
      } else if (is_missing_value(cell)) {
        copies.push_back(kNoCall);
      } else {
        throw InputError(fmt::format(
            "{}, column {}: '{:.40}' is not an allele count from 0 to 2. Correct it, or write NA.",
            table_->row().place(), kTraw.first_sample_column + subject + 1, cell));
      }
    }
    variables.add(std::move(site), copies);
  }

  void add_hapmap_variant(Site site, std::span<const int> subjects, VariableList& variables) {
    PackedColumn calls;
    for (int subject = 0; subject < samples_.size(); ++subject)
      alleles_.append_call(table_->row(), kHapMap.first_sample_column + subject, 1, calls);
    alleles_.add_variant(std::move(site), calls, subjects, variables);
  }

  std::unique_ptr<Table> table_;
  VariantFilter& filter_;
  bool is_traw_;
  Sheet samples_;
  AlleleCalls alleles_;
};

}  // namespace

bool has_variant_rows(const Header& header) {
  return has_format(header, kTraw) || has_format(header, kHapMap);
}

std::unique_ptr<GenotypeFiles> open_variant_rows(std::unique_ptr<Table> table, const Config& config,
                                                 VariantFilter& filter) {
  require_named_trait(config, config.table);
  return std::make_unique<VariantRows>(std::move(table), config, filter);
}

}  // namespace episweep
