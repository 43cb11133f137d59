#include "io/genotype_files.hpp"

#include <fmt/format.h>

#include "episweep/error.hpp"
#include "io/plink/plink_files.hpp"
#include "io/plink/text_files.hpp"
#include "io/subjects/roles.hpp"
#include "io/table/table_file.hpp"
#include "io/vcf/vcf_files.hpp"

namespace episweep {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void ask_to_convert(const fs::path& file, std::string_view plink2_input) {
  throw InputError(
      fmt::format("{} is in a format that episweep does not read. Convert it with `plink2 {} --make-bed "
                  "--out converted`, "
                  "and set `bfile` to converted.",
                  file.string(), plink2_input));
}

fs::path get_format_extension(const fs::path& path) {
  return path.extension() == ".gz" ? path.stem().extension() : path.extension();
}

// `path` names a file, or for `bfile` the prefix of some.
void require_format(const fs::path& path, std::string_view key) {
  const auto with = [&](const char* extension) { return fs::path(path) += extension; };
  const auto exists_with = [&](const char* extension) {
    std::error_code unreadable;  // the reader reports that
    return fs::exists(with(extension), unreadable);
  };
  if (key == "bfile" && exists_with(".bed")) return;
  for (const char* extension : {".pgen", ".bgen", ".ped", ".tped"}) {
    if (key == "bfile" && exists_with(extension)) require_format(with(extension), key);
  }

  const fs::path extension = get_format_extension(path);
  const std::string prefix = fs::path(path).replace_extension().string();

  if (extension == ".pgen" || extension == ".pvar" || extension == ".psam")
    ask_to_convert(path, "--pfile " + prefix);
  if (extension == ".map" || extension == ".tfam")
    throw InputError(
        fmt::format("{} holds no genotypes. Give the .ped or .tped beside it as `table`.", path.string()));
  if (extension == ".bgen")
    ask_to_convert(path, fmt::format("--bgen {} ref-first --sample {}.sample", path.string(), prefix));

  std::string_view proper_key = key;
  if (extension == ".bed") proper_key = "bfile";
  if (extension == ".raw" || extension == ".ped" || extension == ".tped" || extension == ".traw")
    proper_key = "table";
  if (extension == ".vcf" || extension == ".bcf") proper_key = "vcf";
  if (proper_key != key) {
    throw InputError(
        fmt::format("{} is not a file for `{}`. Give it as `{}`.", path.string(), key, proper_key));
  }
}

}  // namespace

Sheet make_sample_sheet(std::span<const std::string> ids, const fs::path& path, std::int64_t line) {
  Sheet sheet(Header({"IID"}, path, line), {});
  StringList cells;
  for (const std::string& id : ids) {
    cells.clear();
    cells.push_back(id);
    sheet.add_row(cells, line);
  }
  return sheet;
}

void require_named_trait(const Config& config, const fs::path& path) {
  if (!lacks_trait(config)) return;
  throw InputError(
      fmt::format("{} has genotypes but no trait. Give a `pheno` file with the sample IDs and the trait.",
                  path.string()));
}

std::unique_ptr<GenotypeFiles> open_genotypes(Config& config, VariantFilter& filter) {
  for (const fs::path& prefix : config.bfile) require_format(prefix, "bfile");
  for (const fs::path& file : config.vcf) require_format(file, "vcf");
  if (!config.bfile.empty()) return open_plink(config, filter);
  if (!config.vcf.empty()) return open_vcf(config, filter);
  require_format(config.table, "table");
  if (get_format_extension(config.table) == ".ped") return open_ped(config, filter);
  if (get_format_extension(config.table) == ".tped") return open_tped(config, filter);
  return open_table(config, filter);
}

}  // namespace episweep
