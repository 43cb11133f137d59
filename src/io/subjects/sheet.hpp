#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "episweep/config.hpp"
#include "io/subjects/ids.hpp"
#include "io/text/header.hpp"
#include "io/text/table.hpp"
#include "io/text/text_column.hpp"

namespace episweep {

// What one file says about subjects: the columns that have a role, as text. A table, a .fam, the header of a
// VCF, `pheno` and `covar` each give one.
class Sheet {
 public:
  // Gives roles to the columns that `config` names, and to FID and IID.
  Sheet(Header header, const Config& config);

  // Roles are settled before the first row.
  void assign(int column, std::string_view key);
  // Where no column holds IDs yet, takes those that the table's format has: the ID columns of an Oxford
  // .sample, TASSEL or R/qtl file, or else row names.
  void adopt_format_ids(const Table& table);
  // Keeps a column's cells for `find`, without giving it a role.
  void hold_unassigned(int column);
  // The named columns without a role, leaving out those of a .fam.
  std::vector<int> free_columns() const;

  // Refuses more than kMaxSubjects.
  void add_row(const StringList& cells, std::int64_t line);

  const Header& header() const { return header_; }
  const RowPlaces& rows() const { return *rows_; }
  int size() const { return static_cast<int>(rows_->lines.size()); }
  // What to call each subject: its distinct ID, or else its row number.
  std::vector<std::string> labels() const;
  // For matching with another file. Throws an InputError that asks for IDs if there are none.
  Ids ids() const;
  // Null unless the column is here, and is held or has a role other than `ignore`.
  const TextColumn* find(std::string_view name) const;

  // Null unless a column that is named for sex has a role, or is in a .fam or a side file.
  const TextColumn* find_sex_column() const;

  // For the files of a list, one per chromosome.
  void require_same_subjects(const Sheet& other) const;

 private:
  int hold(int column);
  bool is_phenotype_column(int column) const;
  Ids id_columns(int id) const;
  void find_ids(const Config& config);

  Header header_;
  bool starts_like_a_fam_;
  std::shared_ptr<RowPlaces> rows_;
  std::map<int, std::string_view> keys_;
  std::map<int, TextColumn> columns_;
  std::set<int> unassigned_;  // held, and still free
  std::set<std::string> missing_values_;
  std::optional<int> id_;
  std::optional<int> family_;
  bool ids_are_row_numbers_ = false;
};

}  // namespace episweep
