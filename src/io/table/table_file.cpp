#include "io/table/table_file.hpp"

#include <fmt/format.h>

#include <utility>

#include "config/methods.hpp"
#include "episweep/error.hpp"
#include "io/subjects/roles.hpp"
#include "io/table/raw.hpp"
#include "io/table/variant_columns.hpp"
#include "io/table/variant_rows.hpp"
#include "io/text/table.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

class TableFile final : public GenotypeFiles {
 public:
  TableFile(Table& table, Config& config, VariantFilter& filter)
      : sheet_(table.header(), config),
        is_raw_(starts_like_a_fam(table.header())),
        chromosomes_(table.get_chromosomes()) {
    if (filter.has_chromosome_list() && chromosomes_.empty()) {
      throw InputError(
          fmt::format("{} has no chromosomes for `chr`. List the variants in a file for `extract`.",
                      config.table.string()));
    }
    // PLINK writes absent and repeated variant IDs as they are.
    sheet_.header().require_distinct([&](int column) { return site_of(column).has_value(); });
    sheet_.adopt_format_ids(table);
    if (lacks_trait(config)) {
      trait_ = is_raw_ ? kFamTrait : choose_trait(config);
      sheet_.assign(trait_, "trait");
      config.trait = name_of(trait_);
    }
    if (sheet_.free_columns().empty() && config.factors.empty()) {
      throw InputError(
          fmt::format("{}: no column is left to search. Add variants, or take some out of `ignore`.",
                      config.table.string()));
    }
    const std::vector<int> columns = choose_variants(filter);
    // A list of variants says that they are variants.
    checks_second_phenotype_ = !has_version_1_defaults(config) && !filter.has_name_list();
    // Whoever lists columns in `ignore` has chosen those that are left.
    has_named_variants_ = config.ignore.empty() && 2 * std::ranges::count_if(columns, [&](int column) {
                                                     return is_variant_column(column);
                                                   }) > std::ssize(columns);
    variants_.emplace(columns, config);
    do {
      sheet_.add_row(table.row().cells(), table.row().line());
      variants_->read(table.row().cells());
    } while (table.next());
  }

  const Sheet& sheet() const override { return sheet_; }

  void read_variants(std::span<const int> subjects, VariableList& variables) override {
    int next = 0;
    const auto place_factors_before = [&](std::size_t column) {
      while (std::cmp_less(next, column)) variables.place_factor(name_of(next++));
    };
    variants_->finish(sheet_, subjects, [&](int column, Variable variable) {
      if (column == passed_over_ && variable.levels() == 2)
        refuse_unclear_trait(sheet_.header(), trait_, column);
      if (checks_second_phenotype_) check_second_phenotype(column, variable);
      place_factors_before(column);
      std::optional<Site> site = site_of(column);
      if (auto copies = site ? copies_of(variable) : std::nullopt) {
        variables.add(std::move(*site), *copies);
      } else {
        variables.add(std::move(variable));
      }
    });
    place_factors_before(sheet_.header().names().size());
  }

 private:
  const std::string& name_of(int column) const { return sheet_.header().names()[column]; }
  std::optional<std::string_view> get_chromosome(int column) const {
    if (column >= std::ssize(chromosomes_) || chromosomes_[column].empty()) return std::nullopt;
    return chromosomes_[column];
  }
  std::optional<Site> site_of(int column) const {
    return is_raw_ ? parse_raw_heading(name_of(column)) : std::nullopt;
  }

  bool is_variant_column(int column) const {
    return !chromosomes_.empty() || site_of(column) || is_named_like_a_variant(name_of(column));
  }

  // Another outcome predicts the trait, so as a variant it would be in every best model.
  void check_second_phenotype(int column, const Variable& variable) const {
    constexpr int kMinVariantIdDigitCount = 3;
    const std::string& name = name_of(column);
    const auto digit_count =
        std::ranges::count_if(name, [](unsigned char letter) { return std::isdigit(letter) != 0; });
    const std::vector<std::string>& levels = variable.level_names();
    // Two levels of a variant are alleles, or counts without the heterozygote.
    const bool is_indicator =
        levels.size() == 2 && !levels[0].contains('/') &&
        (levels[0] == "1" || levels[1] == "1" || levels[0].size() > 1 || upper_case(levels[1]) == "Y");
    const bool is_odd_one_out =
        has_named_variants_ && !is_variant_column(column) && digit_count < kMinVariantIdDigitCount;
    const std::string_view stem = std::string_view(name).substr(0, name.find_last_not_of("0123456789") + 1);
    if (!is_named_like_a_trait(name) &&
        !(is_indicator && (is_odd_one_out || (stem.size() > 1 && is_named_like_a_trait(stem)))))
      return;
    throw InputError(fmt::format(
        "{}: column '{}' looks like a phenotype, not a variant. Name it in `ignore` or `covariates`, or in "
        "`factors` to search it.",
        sheet_.header().path().string(), name));
  }

  // The last column without a role, unless only another is named like a trait.
  int choose_trait(const Config& config) {
    std::vector<int> free = sheet_.free_columns();
    if (!chromosomes_.empty()) {
      std::erase_if(free, [&](int column) {
        return get_chromosome(column) || is_named_like_sex(name_of(column)) || name_of(column) == "pgm";
      });
      if (free.size() > 1) refuse_unclear_trait(sheet_.header(), free[0], free[1]);
      if (free.size() == 1) return free.front();
    }
    if (free.empty()) {
      throw InputError(fmt::format("{}: no column is left for the trait. Name it with `trait`.",
                                   sheet_.header().path().string()));
    }
    if (is_named_like_a_trait(name_of(free.back()))) return free.back();
    if (const std::optional<int> named = find_named_like_a_trait(sheet_.header(), free)) {
      passed_over_ = free.back();
      return *named;
    }
    if (const std::optional<int> rival = find_rival_of_last(sheet_.header(), free))
      refuse_unclear_trait(sheet_.header(), *rival, free.back());
    if (!config.pheno.empty()) {
      throw InputError(fmt::format("{} has no column that could be the trait. Name the trait with `trait`.",
                                   config.pheno.string()));
    }
    if (is_pedigree_heading(name_of(free.back())) || is_named_like_a_variant(name_of(free.back()))) {
      throw InputError(fmt::format(
          "{}: the last column, '{}', is seldom a trait. Name the trait with `trait`, or give it in `pheno`.",
          sheet_.header().path().string(), name_of(free.back())));
    }
    return free.back();
  }

  std::vector<int> choose_variants(VariantFilter& filter) const {
    for (const std::string& chromosome : chromosomes_) filter.declare_chromosome(chromosome);
    std::vector<int> columns;
    for (const int column : sheet_.free_columns()) {
      if (!chromosomes_.empty() && !get_chromosome(column)) continue;  // a phenotype of R/qtl
      const std::optional<Site> site = site_of(column);
      if (filter.admits(site ? site->name : name_of(column), get_chromosome(column)))
        columns.push_back(column);
    }
    return columns;
  }

  Sheet sheet_;
  bool is_raw_;
  std::vector<std::string> chromosomes_;  // see TableLayout
  bool checks_second_phenotype_ = false;
  bool has_named_variants_ = false;  // most columns are named like variants, and the rest are unreviewed
  int trait_ = 0;                    // where no setting names it
  // The last column, where another became the trait by its name alone. It must not prove to be two-valued.
  std::optional<int> passed_over_;
  std::optional<VariantColumns> variants_;
};

}  // namespace

std::unique_ptr<GenotypeFiles> open_table(Config& config, VariantFilter& filter) {
  auto table = std::make_unique<Table>(config.table, config);
  if (has_variant_rows(table->header())) return open_variant_rows(std::move(table), config, filter);
  return std::make_unique<TableFile>(*table, config, filter);
}

}  // namespace episweep
