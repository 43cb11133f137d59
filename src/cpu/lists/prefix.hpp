#pragma once

#include <cstdint>
#include <vector>

#include "cpu/lists/members.hpp"
#include "screen/weights.hpp"

namespace episweep {

// Lists are padded with the panels' row of zeros to a multiple of this, so that counting needs no tail.
inline constexpr int kListPadding = 8;

// This many more entries follow the last list, so that rows can be fetched ahead.
inline constexpr int kListLookAhead = 32;

// The subjects of a prefix's cells, as the list screen needs them.
//
// A prefix extends its parent by one variable. Only the subjects outside that variable's commonest level are
// listed, by *part*: a counted state crossed with a cell of the parent. The prefix's cell `c * levels + 0` is
// the parent's cell c less all its parts, and its cell `c * levels + 1 + i` is the part of counted state i.
// The empty prefix lists everyone, as one part that is its one cell.
struct Prefix {
  int levels = 1;
  int counted_states = 1;
  int parent_cells = 1;
  int strata = 0;  // splits x groups
  std::vector<std::uint32_t>
      starts;                       // in `rows`: [counted state][parent cell, then untyped][stratum], the end
  std::vector<std::uint32_t> rows;  // each listed subject times the words in a panel's row
  std::vector<std::int32_t> totals;   // [cell, then all cells][channel][split], over the training subjects
  std::vector<std::int32_t> scale;    // [split], over the typed training subjects
  std::vector<std::uint32_t> key_of;  // [repeat][subject]: cell * strata + stratum; only kept for parents

  // The screen counts an *entry* for each part and split that has subjects. Entry 0 stands for the others.
  std::vector<std::size_t> entry_of;        // [split][part]
  std::vector<std::int32_t> list_of_entry;  // its first

  std::size_t bytes() const {
    return sizeof(std::int32_t) *
           (starts.capacity() + rows.capacity() + totals.capacity() + 3 * entry_of.capacity());
  }
  int cells() const { return parent_cells * levels; }
  int parts() const { return parent_cells * counted_states; }
  int first_list(int state, int parent_cell) const {
    return (state * (parent_cells + 1) + parent_cell) * strata;
  }
};

// Builds prefixes, reusing its memory and theirs.
class PrefixBuilder {
 public:
  PrefixBuilder(const Study& study, const ScreenWeights& weights, int row_words);

  Prefix empty_prefix();
  void extend(const Prefix& parent, const Variable& variable, const Members& members, Prefix& prefix);
  // Readies an extended prefix to be a parent.
  void set_keys(const Prefix& parent, const Members& members, Prefix& prefix) const;

 private:
  struct Place {
    std::uint32_t list;
    std::uint32_t rank;
  };

  void sort_members(const Members& members, const std::vector<std::uint32_t>& parent_keys, Prefix& prefix);
  void number_entries(Prefix& prefix) const;
  void total_part(const Prefix& prefix, int first_list, std::int32_t* channels) const;
  void sum_training(const Prefix& prefix, int first_list, const std::int32_t* weights,
                    std::int32_t* sums) const;
  std::int32_t sum_lists(const Prefix& prefix, int first, int count, const std::int32_t* weights) const;
  void folds_to_training(std::int32_t* sums) const;

  const Study& study_;
  const ScreenWeights& weights_;
  Channels channels_;
  int splits_;
  int row_shift_;
  // A list's size in the low half, and its sum channel, if any, in the high half: one addition does both.
  std::vector<std::uint64_t> of_list_;
  std::vector<Place> places_;          // of the members
  std::vector<std::int32_t> untyped_;  // [channel][split]
};

}  // namespace episweep
