#include <functional>

#include "app/program.hpp"

namespace episweep::test {
namespace {

class BadTrait : public Program {
 protected:
  void expect_refusal_of(const Arguments& flags, const std::vector<std::string>& parts) {
    write();
    expect_refusal(kRun + flags, parts);
    EXPECT_FALSE(std::filesystem::exists(dir / "episweep-out"));
  }

  void write() const {
    std::ostringstream table;
    table << "a\tb\tdays\tdied\tdose\n";
    for (int i = 0; i < 60; ++i) {
      table << i % 2 << '\t' << i % 7 % 3 << '\t' << days(i) << '\t' << died(i) << '\t' << dose(i) << '\n';
    }
    dir.write("t.tsv", table.str());
  }

  inline static const Arguments kRun = {"run", "--table=t.tsv"};
  inline static const Arguments kTimes = {"--time=days", "--event=died"};
  inline static const Arguments kAdjusted = kTimes + Arguments{"--covariates=dose"};

  // By subject. Every third one is censored.
  std::function<int(int)> days = [](int i) { return 20 + i; };
  std::function<std::string(int)> died = [](int i) { return i % 3 == 0 ? "0" : "1"; };
  std::function<double(int)> dose = [](int i) { return i * 7 % 11; };
};

TEST_F(BadTrait, NoEvents) {
  died = [](int) { return "0"; };
  expect_refusal_of(kAdjusted, {"'died'", "event"});
}

TEST_F(BadTrait, NegativeTime) {
  days = [](int i) { return i == 4 ? -3 : 20 + i; };
  expect_refusal_of(kAdjusted, {"line 6", "'days'", "-3"});
}

TEST_F(BadTrait, ZeroTimeForAftOnly) {
  days = [](int i) { return i; };
  expect_refusal_of(kAdjusted + Arguments{"--method=qaft"}, {"'days'", "time of 0", "`method`"});
  succeed(kRun + kAdjusted);
}

TEST_F(BadTrait, EntryAtExit) {
  dose = [](int i) { return i == 4 ? 24 : 0; };
  expect_refusal_of(kTimes + Arguments{"--entry=dose"}, {"line 6", "'dose'"});
}

TEST_F(BadTrait, AmbiguousEvents) {
  died = [](int i) { return std::to_string(i % 3); };
  expect_refusal_of(kAdjusted, {"'died'"});
  died = [](int i) { return i % 3 == 0 ? "left" : "right"; };
  expect_refusal_of(kAdjusted, {"'died'", "'left'"});
}

TEST_F(BadTrait, Separation) {
  dose = [](int i) { return i % 3 == 0 ? 0 : 1; };
  expect_refusal_of({"--trait=died", "--ignore=days", "--covariates=dose"},
                    {"dose", "'died'", "`covariates`"});
  expect_refusal_of(kAdjusted, {"dose", "`covariates`"});
}

TEST_F(BadTrait, NoConvergence) {
  dose = [](int i) { return 60 - i; };  // the highest dose at risk is always the next to die
  expect_refusal_of(kAdjusted, {"dose", "'days'", "`covariates`"});
}

TEST_F(BadTrait, CovariatesWithoutANullModel) {
  expect_refusal_of({"--trait=died", "--covariates=dose", "--method=mdr"}, {"'dose'", "`method` to gmdr"});
  expect_refusal_of(kAdjusted + Arguments{"--method=surv"}, {"'dose'", "`method` to qcox"});
}

TEST_F(BadTrait, OtherCodingsOfEventsAreOrdinary) {
  const auto search = [&](const char* censored, const char* event, const Arguments& flags = {}) {
    died = [=](int i) { return i % 3 == 0 ? censored : event; };
    write();
    succeed(kRun + kAdjusted + Arguments{"--force"} + flags);
    return findings("episweep-out");
  };
  const nlohmann::json expected = search("0", "1");
  EXPECT_EQ(search("1", "2", {"--case=2"}), expected);
  expect_refusal(kRun + kAdjusted, {"'died'", "`case`"});
  EXPECT_EQ(search("FALSE", "TRUE"), expected);
  EXPECT_EQ(search("1", "1")["samples"], 60) << "no censoring";
}

}  // namespace
}  // namespace episweep::test
