#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace episweep {

inline constexpr int kHumanAutosomeCount = 22;

// Says which numbers stand for X, Y, XY and MT: as in PLINK, the four after the autosomes.
class ChromosomeSet {
 public:
  // 0 infers the count from the codes: 22, unless one is above 26, or X occurs beside one from 23 to 26.
  explicit ChromosomeSet(int autosome_count) : autosome_count_(autosome_count) {}

  void add_code(std::string_view chromosome);
  // One spelling for each chromosome: chr7 is 7, and X is its number if it has one.
  std::string normalise(std::string_view chromosome) const;
  bool is_sex_chromosome(std::string_view chromosome) const;

 private:
  int autosome_count_;
  double max_number_ = 0;
  bool has_letter_x_ = false;
};

// The chromosomes of `chr`, in which 1-22 is a range.
class Chromosomes {
 public:
  explicit Chromosomes(std::span<const std::string> names) : names_(names.begin(), names.end()) {}

  bool contains(std::string_view chromosome, const ChromosomeSet& set) const;
  // Warns of the entries that match none of `chromosomes`.
  void warn_unmatched_entries(std::span<const std::string> chromosomes, const ChromosomeSet& set) const;

 private:
  std::vector<std::string> names_;
};

}  // namespace episweep
