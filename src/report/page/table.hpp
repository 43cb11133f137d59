#pragma once

#include <optional>
#include <vector>

#include "report/page/markup.hpp"

namespace episweep::report {

// Every field names its column, so that a column and the condition for it are written once. The headings are
// those of the first row.
class Table {
 public:
  enum class Rows { fixed, sortable };

  explicit Table(Rows rows = Rows::fixed) : kind_(rows) {}

  void start_row(bool highlighted = false) { rows_.push_back({highlighted, {}}); }
  void text(const Markup& heading, const Markup& content);
  // A number without a sort key sorts last.
  void number(const Markup& heading, const Markup& content, std::optional<double> sort_key = {});

  // Empty without rows.
  Markup html() const;

 private:
  struct Row {
    bool highlighted;
    Markup fields;
  };

  void add(const Markup& attributes, const Markup& heading, const Markup& field);

  Rows kind_;
  Markup headings_;
  std::vector<Row> rows_;
};

}  // namespace episweep::report
