#include "config/input_keys.hpp"

#include <cctype>
#include <utility>

namespace episweep {
namespace {

constexpr int kMaxAutosomeCount = 1000;

// A job is identified by what its files hold, wherever they lie.
Key file_key(std::string name, Member paths, std::string help) {
  return {
      .name = std::move(name), .member = std::move(paths), .help = std::move(help), .identifies_job = false};
}

}  // namespace

std::optional<char> parse_delimiter(std::string_view name) {
  if (name == "tab" || name == "\t" || name == "\\t") return '\t';
  if (name == "comma") return ',';
  if (name == "semicolon") return ';';
  if (name == "space" || name == " ") return ' ';
  if (name.size() != 1 || name == "\"" || std::ispunct(static_cast<unsigned char>(name[0])) == 0)
    return std::nullopt;
  return name[0];
}

Keys input_keys(Config& config) {
  const Condition with_table{[&config] { return config.bfile.empty() && config.vcf.empty(); },
                             "to a `table`"};
  const Condition with_time{[&config] { return !config.time.empty(); }, "to a survival trait",
                            "Name the column of the times with `time`"};
  const Condition with_classes{
      [&config] { return config.time.empty() ? config.method != Method::qmdr : !config.event.empty(); },
      "to a trait with two classes and to an `event` column"};
  return {
      file_key("table", member(config.table),
               "Table with a row per subject, as text or .xlsx; or a .ped, .tped, .traw, HapMap, TASSEL or "
               "R/qtl file"),
      file_key("bfile", member(config.bfile), "Prefixes of PLINK .bed/.bim/.fam sets with the same subjects"),
      file_key("vcf", member(config.vcf), "VCF or BCF files with the same subjects"),
      file_key("pheno", member(config.pheno), "Phenotype table, joined on subject ID"),
      file_key("covar", member(config.covar), "Covariate table, joined on subject ID"),
      {.name = "trait",
       .member = member(config.trait),
       .help = "Column of the case/control status or the measurement"},
      {.name = "case",
       .member = member(config.case_label),
       .help = "Value that marks the cases or the events; 0/1 needs none",
       .only_if = with_classes},
      {.name = "time", .member = member(config.time), .help = "Column of the survival times"},
      {.name = "event",
       .member = member(config.event),
       .help = "Column that says whether the event was seen",
       .only_if = with_time},
      {.name = "entry",
       .member = member(config.entry),
       .help = "Column of the times of delayed entry",
       .only_if = with_time},
      {.name = "covariates", .member = member(config.covariates), .help = "Columns to adjust for"},
      {.name = "categorical_covariates",
       .member = member(config.categorical_covariates),
       .help = "Covariates whose numbers are categories"},
      {.name = "id_column", .member = member(config.id_column), .help = "Column of subject IDs"},
      {.name = "fold_column",
       .member = member(config.fold_column),
       .help = "Column that gives each subject's fold, in place of drawn folds"},
      {.name = "factors",
       .member = member(config.factors),
       .help = "Environmental columns to search beside the variants"},
      {.name = "ignore", .member = member(config.ignore), .help = "Columns to leave out of the search"},
      {.name = "missing_genotypes",
       .member = member(config.missing_genotypes),
       .help = "Tokens for a missing call, beyond NA and the like",
       .only_if = {[&config, with_table] { return with_table.holds() || !config.factors.empty(); },
                   "to a `table` and to `factors`"}},
      {.name = "missing_values",
       .member = member(config.missing_values),
       .help = "Codes for a missing trait or covariate, beyond NA and the like"},
      {.name = "delimiter",
       .member = member(config.delimiter),
       .help = "Separator to try first in `table`, `pheno` and `covar`: tab, comma, semicolon, space or one "
               "character",
       .shape = {[&config] { return config.delimiter.empty() || parse_delimiter(config.delimiter); },
                 "tab, comma, semicolon, space or one punctuation character"},
       .identifies_job = false},
      file_key("keep", member(config.keep), "File of the subjects to keep"),
      file_key("remove", member(config.remove), "File of the subjects to drop"),
      file_key("extract", member(config.extract), "File of the variants to keep"),
      file_key("exclude", member(config.exclude), "File of the variants to drop"),
      {.name = "chr", .member = member(config.chr), .help = "Chromosomes to keep"},
      {.name = "chr_set",
       .member = member(config.chr_set),
       .help = "Number of autosomes, as in PLINK; 0 infers it from the chromosome codes",
       .range = Range{0, kMaxAutosomeCount},
       .identifies_job = false},
      {.name = "maf",
       .member = member(config.maf),
       .help = "Drop variants with a lower minor allele frequency",
       .range = Range{0, 0.5}},
      {.name = "mind",
       .member = member(config.mind),
       .help = "Drop subjects with a higher missing rate",
       .range = Range{0, 1}},
      {.name = "geno",
       .member = member(config.geno),
       .help = "Drop variants with a higher missing rate; by default the median rate plus 0.1",
       .range = Range{0, 1}},
      {.name = "require",
       .member = member(config.require),
       .help = "Variants or factors of which every combination must hold at least one"},
  };
}

}  // namespace episweep
