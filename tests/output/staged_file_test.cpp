#include "output/staged_file.hpp"

#include <sys/resource.h>

#include <csignal>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace episweep::test {
namespace {

// Makes writes fail as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &original_);
    const rlimit lowered{bytes, original_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &lowered);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &original_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit original_{};
  void (*handler_)(int);
};

TEST(StagedFile, ReplacesTheOldFileOnlyWhenPublished) {
  const TempDir dir;
  const auto path = dir.write("a.txt", "old");
  dir.write("a.txt.partial", "left by a killed run");
  StagedFile file(path);
  file.write("new");
  file.flush();
  EXPECT_EQ(read_file(path), "old");
  StagedFile::publish({&file});
  EXPECT_EQ(read_file(path), "new");
}

TEST(StagedFile, LeavesNothingWhenAbandoned) {
  const TempDir dir;
  StagedFile(dir / "a.txt").write("half");
  EXPECT_TRUE(std::filesystem::is_empty(dir.path()));
}

TEST(StagedFile, AWriteErrorInOneFileKeepsEveryOldFile) {
  const TempDir dir;
  StagedFile small(dir.write("small", "old small"));
  StagedFile large(dir.write("large", "old large"));
  const auto fill_disk = [&] {
    const FileSizeLimit limit(100);
    small.write("new");
    large.write(std::string(200, 'x'));
    StagedFile::publish({&small, &large});
  };
  EXPECT_THAT(fill_disk,
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("large: File too large")));
  EXPECT_THROW(StagedFile::publish({&large}), std::runtime_error) << "the lost bytes stay lost";
  EXPECT_EQ(read_file(dir / "small"), "old small");
  EXPECT_EQ(read_file(dir / "large"), "old large");
}

TEST(StagedFile, AnImpossiblePlaceIsBadInput) {
  const TempDir dir;
  EXPECT_THAT([&] { StagedFile(dir.write("file", "") / "a.txt").flush(); },
              refuses("Not a directory", "`out`"));
  EXPECT_THAT([&] { StagedFile(dir.path()).flush(); }, refuses("Is a directory"));
}

}  // namespace
}  // namespace episweep::test
