#pragma once

#include <filesystem>
#include <fstream>

#include "study/design.hpp"
#include "study/outcome.hpp"

namespace episweep::study {

// Gives the analyses the defaults that the journal in `out` began with, if the design then continues it.
void adopt_journal_defaults(Design& design);

// Whether `out` holds a journal that this design continues.
bool has_own_journal(const Design& design);

// A line for each finished data set, so that a study can be stopped at any moment. docs/formats.md has the
// format.
class Journal {
 public:
  // Continues this design's journal in its `out`, or starts one. Throws an InputError if another design's is
  // there, unless `force` is set.
  explicit Journal(const Design& design);

  bool is_new() const { return is_new_; }
  // What earlier runs have done of the design's replicates.
  OutcomeGrid read() const;
  void add(std::size_t point, int replicate, const std::vector<Outcome>& outcomes);
  void flush();

 private:
  const Design& design_;
  std::filesystem::path path_;
  std::ofstream file_;
  bool is_new_ = false;
};

}  // namespace episweep::study
