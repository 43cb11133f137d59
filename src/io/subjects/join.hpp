#pragma once

#include <span>
#include <string>
#include <vector>

#include "episweep/config.hpp"
#include "io/subjects/selection.hpp"
#include "io/subjects/sheet.hpp"
#include "io/subjects/side_files.hpp"

namespace episweep {

enum class ColumnSource { table, fam, side_file };  // a .raw counts as a .fam

// A column of any of the files. Subjects are numbered as the genotypes list them.
struct JoinedColumn {
  const TextColumn& cells;
  std::span<const int> row_of;  // each subject's row in `cells`, or kAbsent
  ColumnSource source;

  std::string_view operator[](int subject) const {
    return row_of[subject] == kAbsent ? "" : cells[row_of[subject]];
  }
  std::string place(int subject) const { return cells.place(row_of[subject]); }
};

// Lines the side files up with the genotyped subjects, by ID.
class Join {
 public:
  // Refuses a file without any of the subjects, and a setting that names a column which no file has.
  Join(const Sheet& genotyped, const SideFiles& files, const Config& config);

  void drop_unmatched(Selection& selection) const;
  // PLINK names a VCF's samples FID_IID. Under a side file's IDs they get the folds of their .bed.
  // Every subject of the selection must have a row.
  void restore_plink_ids(Selection& selection) const;
  // Of files that share a name, `pheno` comes first, or `covar` for a covariate, and the genotypes last.
  JoinedColumn column(std::string_view name) const;
  JoinedColumn covariate(std::string_view name) const;

  // The first column of any file that is named for sex, whether or not it has a role.
  std::optional<JoinedColumn> find_sex_column() const;

 private:
  struct Part {
    const Sheet* sheet;
    std::vector<int> row_of;
    ColumnSource source;
  };

  void require_column(const std::string& name, std::string_view key) const;

  std::vector<Part> parts_;  // `pheno`, `covar` and the genotypes, as far as they are given
  const Sheet* covar_;
};

}  // namespace episweep
