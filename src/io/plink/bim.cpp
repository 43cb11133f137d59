#include "io/plink/bim.hpp"

#include <fmt/format.h>

#include <array>

#include "episweep/error.hpp"
#include "io/text/row_reader.hpp"

namespace episweep {
namespace {

constexpr std::array<std::string_view, 6> kBimColumns = {"CHR", "ID", "CM", "POS", "A1", "A2"};
enum BimColumn { chr, id, cm, pos, a1, a2 };

}  // namespace

void declare_chromosomes(const std::filesystem::path& path, VariantFilter& filter) {
  if (!filter.has_chromosome_list() || !std::filesystem::is_regular_file(path)) return;
  for (RowReader rows{LineReader(path), kBlanks}; rows.next();) filter.declare_chromosome(rows.cells()[chr]);
}

Bim read_bim(const std::filesystem::path& path, VariantFilter& filter) {
  Bim bim;
  for (RowReader rows{LineReader(path), kBlanks}; rows.next(); ++bim.variants) {
    rows.require_cells(kBimColumns);
    std::optional<Site> site = filter.admit_site(rows, chr, id, pos);
    if (!site) continue;
    site->counted_allele = rows.cells()[a1];
    site->other_allele = rows.cells()[a2];
    bim.admitted.emplace_back(bim.variants, std::move(*site));
  }
  if (bim.variants == 0)
    throw InputError(fmt::format("{} is empty. Give it a line per variant.", path.string()));
  return bim;
}

}  // namespace episweep
