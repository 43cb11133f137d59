#include "app/program.hpp"

namespace episweep::test {

Process Program::start(const Arguments& arguments) const {
  return {launcher + Arguments{EPISWEEP_PROGRAM} + arguments, dir.path()};
}

Outcome Program::episweep(const Arguments& arguments) const { return start(arguments).wait(); }

Outcome Program::succeed(const Arguments& arguments) const {
  Outcome outcome = episweep(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome;
}

void Program::expect_refusal(const Arguments& arguments, const std::vector<std::string>& parts) const {
  const Outcome outcome = episweep(arguments);
  ASSERT_EQ(outcome.status, 2) << outcome.err;
  EXPECT_EQ(outcome.out, "");
  const std::string message = outcome.err.substr(outcome.err.find("error: "));
  for (const std::string& part : parts) EXPECT_THAT(message, testing::HasSubstr(part));
}

void Program::simulate(const std::string& out, const Arguments& flags) const {
  const Arguments arguments = {"simulate",      "--cases=100",      "--controls=100",
                               "--variants=10", "--causal-maf=0.5", "--penetrance=0,0.1,0,0.1,0,0.1,0,0.1,0",
                               "--out=" + out};
  succeed(arguments + flags);
}

nlohmann::json Program::results(const std::string& out) const {
  return nlohmann::json::parse(read_file(dir / out / "results.json"));
}

nlohmann::json Program::findings(const std::string& out) const {
  nlohmann::json json = results(out);
  for (const char* field : {"config", "fingerprint", "inputs", "program"}) json.erase(field);
  return json;
}

}  // namespace episweep::test
