#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <vector>

namespace episweep {

// Reads a PLINK .bed one variant at a time.
class BedReader {
 public:
  // Checks the file against the counts from its .fam and .bim.
  BedReader(std::filesystem::path path, int subjects, std::size_t variants);

  // Sets each subject's copies of A1, or kNoCall. Variants count from 0.
  void read(std::size_t variant, std::vector<std::uint8_t>& states);

 private:
  std::filesystem::path path_;
  std::ifstream file_;
  int subjects_;
  std::vector<char> packed_;
  std::size_t next_variant_ = 0;
};

}  // namespace episweep
