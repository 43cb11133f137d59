#include <zlib.h>

#include "io/read_text.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;

constexpr std::string_view kClean = "a\tb\tclass\n0\t2\t1\n1\tNA\t0\n2\t1\t1\n";

void expect_clean_result(const Cohort& cohort) {
  EXPECT_THAT(cohort.ids, ElementsAre("1", "2", "3"));
  EXPECT_THAT(cohort.phenotype.is_case, ElementsAre(1, 0, 1));
  ASSERT_THAT(names_of(cohort.variables), ElementsAre("a", "b"));
  EXPECT_EQ(calls_of(cohort.variables[0]), "0 1 2");
  EXPECT_EQ(calls_of(cohort.variables[1]), "2 - 1");
}

TEST(Dialect, EveryWayOfSavingATableGivesTheSameCohort) {
  for (const std::string_view text : std::initializer_list<std::string_view>{
           kClean, "a,b,class\n0,2,1\n1,,0\n2,1,1", "a, b, class\n0, 2, 1\n1, NA, 0\n2, 1, 1\n",
           "a;b;class\r\n0,0;2,0;1,0\r\n1,0;;0,0\r\n2,0;1,0;1,0\r\n",
           "sep=;\ra;b;class\r0;2;1\r1;.;0\r2;1;1\r",
           "  a   b class\n  0   2     1 \n  1  NA     0\n  2   1     1\n",
           "a b class\n0,0 2,0 1,0\n1,0 NA 0,0\n2,0 1,0 1,0\n",
           "\xEF\xBB\xBF\"a\",\"b \",\"class\"\n\"0\",\"2\",\"1\"\n\"1\",\"\",\"0\"\n\"2\",\"1\",\"1\"\n",
           "\na,b,class\n\n0,2,1\n   \n1,NA,0\n,,\n2,1,1\n,,\n\n",
           "a\tb\tclass\t\t\n0\t2\t1\n1\tNA\t0\t\n2\t1\t1\t\t\t\n",
           ",a,,b,class\n,0,,2,1\n,1,,NA,0\n,2,,1,1\n",
           "My \"study\", 2024\n\na\tb\tclass\n0\t2\t1\n1\tNA\t0\n2\t1\t1\n",
           "Study,,\na,b,class\n0,2,1\n1,NA,0\n2,1,1\n",
           "A study of two variants\na b class\n0 2 1\n1 NA 0\n2 1 1\n",
           "Exported,today\na,b,class\n0,2,1\n1,NA,0\n2,1,1\n",
           "\"a\" \"b\" \"class\"\n\"1\" 0 2 1\n\"2\" 1 \"\" 0\n\"3\" 2 1 1\n",
           "\"\",\"a\",\"b\",\"class\"\n\"1\",0,2,1\n\"2\",1,NA,0\n\"3\",2,1,1\n",
           "class,a,b\n1,0,2\n0,1,-9\n1,2e0,+1.00\n"}) {
    SCOPED_TRACE(text);
    expect_clean_result(read_text(text, settings(&Config::trait, "CLASS")));
  }
}

TEST(Dialect, AQuotedCellMayHoldSeparatorsAndLineEnds) {
  expect_clean_result(read_text("note,a,b,class\n\"x, \"\"y\"\"\nz\",0,2,1\n,1,NA,0\nw,2,1,1\n",
                                settings(&Config::ignore, "note")));
}

TEST(Dialect, ReadsGzipAndRefusesATruncatedOne) {
  const TempDir directory;
  const Config config = settings(&Config::table, directory / "study.gz");
  gzFile file = gzopen(config.table.c_str(), "wb");
  gzwrite(file, kClean.data(), kClean.size());
  gzclose(file);
  expect_clean_result(read_cohort(config));
  std::filesystem::resize_file(config.table, std::filesystem::file_size(config.table) - 6);
  EXPECT_THAT([&] { read_cohort(config); }, refuses("study.gz", "damaged"));
}

TEST(Dialect, CountsLinesAcrossBuffers) {
  // Seven bytes a line puts a CRLF astride one of the buffer's ends.
  std::string text = "a,b,class\r\n";
  for (int row = 0; row < 70'000; ++row) text += "0,1,1\r\n";
  EXPECT_THAT(reading(text + "0,1\r\n"), refuses("study.txt, line 70002", "row has 2", "3 columns"));
}

TEST(Dialect, NamesWhatIsWrongWithAFile) {
  using namespace std::string_literals;
  EXPECT_THAT(reading("\n\n"), refuses("is empty"));
  EXPECT_THAT(reading("a,b,class\n"), refuses("no subjects"));
  EXPECT_THAT(reading("a|class\n0|1\n1|0\n"), refuses("only one column"));
  EXPECT_THAT(reading("0,2,1\n1,1,0\n2,1,1\n"), refuses("line 1", "no header"));
  EXPECT_THAT(reading("s1 AG CC 1\ns2 GG CT 0\n"), refuses("line 1", "no header"));
  EXPECT_THAT(reading("a,b,class\n0,2,1,1\n1,1,0\n2,1,1\n0,0,0\n"), refuses("line 2", "row has 4"));
  EXPECT_THAT(reading("a,,class\n0,2,1\n1,1,0\n"), refuses("line 2, column 2", "without a name"));
  EXPECT_THAT(reading("a,b,a,class\n0,2,1,1\n"), refuses("columns 1 and 3", "'a'"));
  EXPECT_THAT(reading("a,b,class\n0,\"2,1\n1,1,0\n2,1,1\n"), refuses("line 2, column 2", "quote"));
  EXPECT_THAT(reading("a\0,\0b\0"s), refuses("line 1", "NUL", "UTF-8"));
}

TEST(Dialect, NamesAPathThatCannotBeRead) {
  const TempDir directory;
  EXPECT_THAT([&] { read_cohort(settings(&Config::table, directory / "absent")); },
              refuses("absent", "No such file"));
  EXPECT_THAT([&] { read_cohort(settings(&Config::table, directory.path())); }, refuses("directory"));
}

TEST(Dialect, NamesMayHaveSlashes) {
  EXPECT_THAT(names_of(read_text("ACE I/D\tMTHFR 677C/T\tclass\nID\tCT\t0\nDD\tCC\t1\n").variables),
              ElementsAre("ACE I/D", "MTHFR 677C/T"));
  std::string header = "FID IID PAT MAT SEX PHENOTYPE";
  std::string calls;
  for (int i = 0; i < 7; ++i) {
    header += " rs" + std::to_string(i) + "_G(/A)";
    calls += " 1";
  }
  EXPECT_EQ(read_text(header + "\nf a 0 0 1 1" + calls + "\nf b 0 0 1 2" + calls).variables.size(), 7);
}

TEST(Dialect, RefusesALineAboveTheLimit) {
  const TempDir directory;
  const std::string mebibyte(1 << 20, 'x');
  gzFile file = gzopen((directory / "part.gz").c_str(), "wbh");  // within the limit on compression
  gzwrite(file, mebibyte.data(), mebibyte.size());
  gzclose(file);
  std::string members;
  for (int i = 0; i < 129; ++i) members += read_file(directory / "part.gz");
  EXPECT_THAT(reading(members), refuses("line 1", "128 MiB"));
}

TEST(Dialect, APgenGetsTheCommandThatConvertsIt) {
  EXPECT_THAT([] { read_cohort(settings(&Config::table, "study.pgen")); },
              refuses("plink2 --pfile study --make-bed"));
}

}  // namespace
}  // namespace episweep::test
