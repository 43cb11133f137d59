#include "io/table/packed_column.hpp"

#include <gmock/gmock.h>

namespace episweep::test {
namespace {

TEST(PackedColumn, KeepsEveryRowAsItWidens) {
  PackedColumn column;
  std::vector<int> expected;
  for (int row = 0; row < 1000; ++row) {
    expected.push_back(100 - row * 7 % (1 + row / 37));
    column.push_back(expected.back());
    std::vector<int> found;
    for (const std::uint8_t code : column.codes()) found.push_back(column.values().at(code));
    ASSERT_EQ(found, expected) << row;
  }
  EXPECT_GT(column.values().size(), 16U);
}

}  // namespace
}  // namespace episweep::test
