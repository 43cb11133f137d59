#include "mpi/node_share.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

namespace episweep {
namespace {

TEST(NodeShare, CpusAreDividedWithoutRemainder) {
  EXPECT_EQ((NodePlace{0, 1}.share_of_cpus(64)), 64);
  EXPECT_EQ((NodePlace{0, 3}.share_of_cpus(8)), 3);
  EXPECT_EQ((NodePlace{1, 3}.share_of_cpus(8)), 3);
  EXPECT_EQ((NodePlace{2, 3}.share_of_cpus(8)), 2);
  EXPECT_EQ((NodePlace{3, 4}.share_of_cpus(2)), 1);
}

TEST(NodeShare, GpusAreSharedOnlyByMoreRanks) {
  const std::vector<std::string> gpus = {"4", "GPU-ab", "7"};
  EXPECT_EQ((NodePlace{0, 1}.share_of_gpus(gpus)), "4,GPU-ab,7");
  EXPECT_EQ((NodePlace{0, 2}.share_of_gpus(gpus)), "4,7");
  EXPECT_EQ((NodePlace{1, 2}.share_of_gpus(gpus)), "GPU-ab");
  EXPECT_EQ((NodePlace{4, 5}.share_of_gpus(gpus)), "GPU-ab");
}

TEST(NodeShare, ARankKeepsToTheVisibleGpus) {
  setenv("CUDA_VISIBLE_DEVICES", "2,3,5,6", 1);
  claim_share({1, 2});
  EXPECT_STREQ(std::getenv("CUDA_VISIBLE_DEVICES"), "3,6");
  setenv("CUDA_VISIBLE_DEVICES", "", 1);
  claim_share({1, 2});
  EXPECT_STREQ(std::getenv("CUDA_VISIBLE_DEVICES"), "");
}

}  // namespace
}  // namespace episweep
