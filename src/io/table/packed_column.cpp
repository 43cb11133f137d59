#include "io/table/packed_column.hpp"

#include <algorithm>
#include <utility>

namespace episweep {
namespace {

template <int kWidth>
void unpack_word(std::uint64_t word, std::uint8_t* codes) {
  for (int row = 0; row < 64 / kWidth; ++row) codes[row] = (word >> (row * kWidth)) & ((1U << kWidth) - 1);
}

}  // namespace

unsigned PackedColumn::code_of(int value) {
  const auto code = static_cast<unsigned>(std::ranges::find(values_, value) - values_.begin());
  if (code < values_.size()) return code;
  values_.push_back(value);
  if (code < first_values_.size()) first_values_[code] = value;
  if (code >> width_ != 0) widen();
  return code;
}

void PackedColumn::store_last_word() {
  // All columns grow at once, so doubling would double the memory of the whole table.
  if (words_.size() == words_.capacity()) words_.reserve(words_.size() + words_.size() / 4 + 4);
  words_.push_back(std::exchange(last_word_, 0));
  last_bits_ = 0;
}

void PackedColumn::widen() {
  const std::vector<std::uint8_t> old_codes = codes();
  words_.clear();
  last_word_ = 0;
  last_bits_ = 0;
  width_ *= 2;
  for (const std::uint8_t code : old_codes) append(code);
}

std::vector<std::uint8_t> PackedColumn::codes() const {
  const auto unpack = width_ == 2 ? unpack_word<2> : (width_ == 4 ? unpack_word<4> : unpack_word<8>);
  const std::size_t rows_per_word = 64 / width_;
  std::vector<std::uint8_t> result((words_.size() + 1) * rows_per_word);
  for (std::size_t i = 0; i < words_.size(); ++i) unpack(words_[i], &result[i * rows_per_word]);
  unpack(last_word_, &result[words_.size() * rows_per_word]);
  result.resize(words_.size() * rows_per_word + last_bits_ / width_);
  return result;
}

}  // namespace episweep
