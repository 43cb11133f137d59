#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace episweep {

// A growing column of few distinct values. A row takes two bits while there are at most four of them.
//
// Each row of a wide table visits every column, so the usual row touches nothing but the object itself.
class PackedColumn {
 public:
  static constexpr std::size_t kMaxValues = 64;

  // `value` is not negative. Not to be called once the column has overflowed.
  void push_back(int value) {
    // No early exit: genotypes come in random order, so that branch would be mispredicted.
    unsigned code_from_1 = 0;
    for (unsigned i = 0; i < first_values_.size(); ++i)
      code_from_1 += (first_values_[i] == value ? 1 : 0) * (i + 1);
    append(code_from_1 > 0 ? code_from_1 - 1 : code_of(value));
  }
  bool overflowed() const { return values_.size() > kMaxValues; }

  // In order of first appearance.
  const std::vector<int>& values() const { return values_; }
  // Each row's index into `values()`.
  std::vector<std::uint8_t> codes() const;

 private:
  void append(std::uint64_t code) {
    last_word_ |= code << last_bits_;
    last_bits_ += width_;
    if (last_bits_ == 64) store_last_word();
  }
  void store_last_word();
  unsigned code_of(int value);
  void widen();

  std::vector<int> values_;
  std::array<int, 4> first_values_ = {-1, -1, -1, -1};
  std::vector<std::uint64_t> words_;
  std::uint64_t last_word_ = 0;
  int last_bits_ = 0;
  int width_ = 2;  // bits per row: 2, 4 or 8
};

}  // namespace episweep
