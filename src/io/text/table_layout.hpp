#pragma once

#include <deque>

#include "io/text/row_reader.hpp"

namespace episweep {

struct TableLayout {
  char separator = '\t';
  // R's write.table gives its column of row names no cell in the header.
  bool header_lacks_first_cell = false;
  // By column, from the row of an Oxford .sample under its header: 0, D, C, P or B. Otherwise empty.
  std::vector<std::string> column_types = {};
  // By column, from the row of an R/qtl file under its header; empty for a phenotype. Otherwise empty.
  std::vector<std::string> chromosomes = {};
  // The lines read so far, from the header on.
  std::deque<Line> lines;
};

// Finds the separator and the header from the first lines of a table.
// Given a `default_name` such as PHENO, a PLINK file of IDs and values may lack its header. It then gets the
// one that PLINK 2 gives it: FID IID PHENO1 PHENO2 and so on, or IID PHENO1 if it has two columns.
// `delimiter` is the value of that key.
TableLayout detect_layout(LineReader& reader, std::string_view default_name, std::string_view delimiter);

// Finds only the separator, for a list of subjects or variants.
RowReader open_list(const std::filesystem::path& path);

}  // namespace episweep
