#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "cohort/string_list.hpp"

namespace episweep {

// Where the rows of a file are, for messages.
struct RowPlaces {
  std::filesystem::path path;
  std::vector<std::int64_t> lines;

  // "FILE, line 3, column 'NAME'"
  std::string place(int row, std::string_view column) const;
};

// A column with a cell per subject, kept as text.
class TextColumn {
 public:
  TextColumn(std::shared_ptr<const RowPlaces> rows, std::string name)
      : rows_(std::move(rows)), name_(std::move(name)) {}

  void push_back(std::string_view cell) { cells_.push_back(cell); }

  int size() const { return static_cast<int>(cells_.size()); }
  std::string_view operator[](int row) const { return cells_[row]; }
  const StringList& cells() const { return cells_; }
  const std::string& name() const { return name_; }
  const std::filesystem::path& path() const { return rows_->path; }
  std::int64_t line(int row) const { return rows_->lines[row]; }

  // "FILE, column 'NAME'"
  std::string place() const;
  std::string place(int row) const { return rows_->place(row, name_); }

 private:
  std::shared_ptr<const RowPlaces> rows_;
  std::string name_;
  StringList cells_;
};

}  // namespace episweep
