#pragma once

#include <span>
#include <string_view>

#include "io/table/packed_column.hpp"
#include "io/text/row_reader.hpp"
#include "io/variants/call_dictionary.hpp"
#include "io/variants/variable_list.hpp"

namespace episweep {

// Decodes the calls of .ped, .tped and HapMap files, which name both alleles of each subject.
class AlleleCalls {
 public:
  explicit AlleleCalls(const Config& config);

  // Appends the call in `cell_count` (1 or 2) cells of the row, from index `column`. Throws an InputError if
  // it is not a pair of alleles.
  void append_call(const RowReader& row, int column, int cell_count, PackedColumn& calls);
  // Adds the variant of `calls[subjects]`, as its second commonest allele against the rest.
  void add_variant(Site site, const PackedColumn& calls, std::span<const int> subjects,
                   VariableList& variables) const;

 private:
  CallDictionary dictionary_;
  std::string pair_;
};

}  // namespace episweep
