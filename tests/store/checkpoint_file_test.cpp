#include "store/checkpoint_file.hpp"

#include <sstream>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace episweep::test {
namespace {

class CheckpointFile : public testing::Test {
 protected:
  CheckpointFile() {
    work.identity.config.table = dir / "g\xe8ne.tsv";
    work.identity.config.seed = UINT64_MAX;
    work.identity.config.maf = 0.1;
    work.identity.config.shard = {2, 3, true};
    work.identity.inputs = {{"trait", "abc"}};
    work.risk = {log_rank_scores(std::vector{2.0, 1.0, 2.0}, {1, 0, 1}),
                 NullModel{"cox", {{"age", 0.1, 1e-300}}, {"sex"}, std::nullopt, -1.0 / 3, 4}};
    work.risk.scores.values = {INT64_MIN, 0, INT64_MAX};
    Leaderboard seen(2, 3);
    seen.offer({{3, 70'000}, 2}, std::vector{0.1, -2.0 / 3});
    seen.offer({{1, 2}, 2}, std::vector{0.05, 1e10});
    work.state.sweeps[0] = {{std::uint64_t{1} << 40, true, seen}, {0, false, Leaderboard(2, 3)}};
    work.state.outcomes[5] = {{0.1, 0.2}, {0.3, 0.4}};
  }

  auto reading(const std::string& bytes) const {
    return [file = dir.write("c.bin", bytes)] { return read_checkpoint(file); };
  }

  TempDir dir;
  Checkpoint work;
};

TEST_F(CheckpointFile, KeepsEveryBit) {
  const Checkpoint read = reading(checkpoint_bytes(work))();
  EXPECT_EQ(read.state, work.state);
  EXPECT_EQ(read.risk.null_model, work.risk.null_model);
  EXPECT_EQ(read.risk.scores.values, work.risk.scores.values);
  EXPECT_EQ(read.identity.config.table, work.identity.config.table);
  EXPECT_EQ(read.identity.config.seed, UINT64_MAX);
  EXPECT_EQ(checkpoint_bytes(read), checkpoint_bytes(work));
}

TEST_F(CheckpointFile, AnyChangedOrMissingByteIsNoticed) {
  const std::string bytes = checkpoint_bytes(work);
  for (std::size_t i = 0; i < bytes.size(); i += i < 60 ? 1 : 7) {
    std::string changed = bytes;
    changed[i] ^= 1;
    EXPECT_THAT(reading(changed), refuses("c.bin is damaged")) << i;
    EXPECT_THAT(reading(bytes.substr(0, i)), refuses("c.bin is damaged")) << i;
  }
}

TEST_F(CheckpointFile, ALaterFormatIsNotCalledDamaged) {
  EXPECT_THAT(reading("episweep-checkpoint 2 anything"), refuses("has format 2", "reads format 1"));
}

TEST(StoredIdentity, AKeyThatTheWriterLackedGetsItsDefault) {
  std::istringstream text(R"({"config": {"table": "/t.tsv", "seed": 4}, "inputs": {"trait": "abc"}})");
  JobIdentity expected{{}, {{"trait", "abc"}}};
  expected.config.seed = 4;
  EXPECT_EQ(fingerprint(identity_in_results(text).value()), fingerprint(expected));
}

}  // namespace
}  // namespace episweep::test
