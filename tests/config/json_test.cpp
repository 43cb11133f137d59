#include "config/json.hpp"

#include <nlohmann/json.hpp>

#include "config/parse.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace episweep::test {
namespace {

using testing::ElementsAre;

class JsonFile : public testing::Test {
 protected:
  Config parse(std::string_view text) const { return parse_run({dir.write("c.json", text)}); }
  auto parsing(std::string_view text) const {
    return [this, text] { parse(text); };
  }

  TempDir dir;
};

TEST_F(JsonFile, PathsAreRelativeToTheFile) {
  const Config config = parse(R"({"bfile": ["chr1", "/data/chr2"], "out": "sub/out"})");
  EXPECT_THAT(config.bfile, ElementsAre(dir / "chr1", "/data/chr2"));
  EXPECT_EQ(config.out, dir / "sub/out");
}

TEST_F(JsonFile, TakesScalarsForListsAndNumbersForLabels) {
  const Config config = parse(
      R"({"table": "t", "orders": 3, "case": 2, "missing_genotypes": [-9, "?"], "ignore": "a,b", "top": 1e3})");
  EXPECT_THAT(config.orders, ElementsAre(3));
  EXPECT_EQ(config.case_label, "2");
  EXPECT_THAT(config.missing_genotypes, ElementsAre("-9", "?"));
  EXPECT_THAT(config.ignore, ElementsAre("a,b"));
  EXPECT_EQ(config.top, 1000);
}

TEST_F(JsonFile, TakesCommentsAndAByteOrderMark) {
  EXPECT_EQ(parse("\xef\xbb\xbf// study\r\n{\"table\": \"t\", /* few */ \"folds\": 3}").folds, 3);
}

TEST_F(JsonFile, ASyntaxErrorGivesItsPlace) {
  EXPECT_THAT(parsing("{\n  \"table\": \"t\",\n  \"top\" 3}"), refuses("c.json", "line 3, column 9"));
  EXPECT_THAT(parsing(""), refuses("c.json", "line 1"));
  EXPECT_THAT(parsing(R"({"geno": 1e999})"), refuses("c.json", "1e999"));
}

TEST_F(JsonFile, AFaultyKeyOrValueGivesItsLine) {
  const auto on_line_4 = [this](const std::string& entry) {
    return [this, entry] { parse("// \"top\"\r\n{\"table\": \"top\",\r\n\r\n" + entry + "\n}"); };
  };
  EXPECT_THAT(on_line_4(R"("toop": 1)"), refuses("c.json, line 4", "Did you mean `top`?"));
  EXPECT_THAT(on_line_4(R"("top": 0)"), refuses("c.json, line 4", "`top` cannot be '0'"));
  EXPECT_THAT(on_line_4(R"("top": {"table": 1})"), refuses("c.json, line 4", "object"));
  EXPECT_THAT(on_line_4(R"("table": "u")"), refuses("c.json, line 4", "twice"));
  EXPECT_THAT(on_line_4(R"("geno": 1e999, "top": 1)"), refuses("c.json, line 4", "1e999"));
  EXPECT_THAT(on_line_4(R"("raft_bounds": [-2, 2])"), refuses("c.json, line 4", "applies only"));
}

TEST_F(JsonFile, MayNameItsSchema) {
  EXPECT_EQ(parse(R"({"$schema": "schema.json", "table": "t"})").table, dir / "t");
}

TEST_F(JsonFile, RefusesWhatItCannotMean) {
  EXPECT_THAT(parsing(R"({"top": 1, "top": 2})"), refuses("c.json", "`top` is given twice"));
  EXPECT_THAT(parsing(R"({"fold_colum": "f"})"),
              refuses("c.json", "`fold_colum`", "Did you mean `fold_column`?"));
  EXPECT_THAT(parsing(R"({"top": [1]})"), refuses("`top`", "array", "a whole number"));
  EXPECT_THAT(parsing(R"({"orders": [[1]]})"), refuses("`orders`", "array"));
  EXPECT_THAT(parsing(R"({"top": 2.5})"), refuses("`top`", "'2.5'", "a whole number"));
  EXPECT_THAT(parsing(R"({"table": "t", "orders": []})"), refuses("at least one order"));
  EXPECT_THAT(parsing("[1]"), refuses("not a JSON object"));
}

TEST_F(JsonFile, AnUnreadableFileIsNamed) {
  EXPECT_THAT([&] { parse_run({dir / "absent.json"}); }, refuses("absent.json", "No such file"));
  EXPECT_THAT([&] { parse_run({dir.path()}); }, refuses("Is a directory"));
}

TEST_F(JsonFile, TheResolvedKeysReadBackUnchanged) {
  for (const std::vector<std::string>& flags :
       {std::vector<std::string>{"--table", "t", "--case", "007", "--geno", "0.30000000000000004"},
        {"--bfile", "a,b", "--missing", "mode", "--prune=false", "--seed", "18446744073709551615"}}) {
    Config first = parse_run(flags);
    const nlohmann::ordered_json stored = keys_as_json(run_keys(first));
    Config second;
    second = make_config(stored_settings(stored, run_keys(second)));
    EXPECT_EQ(keys_as_json(run_keys(second)), stored);
    EXPECT_EQ(stored.size(), run_keys(first).size());
    EXPECT_EQ(second.out, "episweep-out");
    EXPECT_EQ(std::tie(second.case_label, second.geno, second.seed, second.missing, second.prune),
              std::tie(first.case_label, first.geno, first.seed, first.missing, first.prune));
  }
}

}  // namespace
}  // namespace episweep::test
