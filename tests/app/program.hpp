#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "app/process.hpp"

namespace episweep::test {

inline Arguments operator+(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// Runs the built program in a directory of its own.
class Program : public testing::Test {
 protected:
  Process start(const Arguments& arguments) const;
  Outcome episweep(const Arguments& arguments) const;
  Outcome succeed(const Arguments& arguments) const;
  // Expects exit status 2, nothing on standard output, and every part in the error message.
  void expect_refusal(const Arguments& arguments, const std::vector<std::string>& parts) const;

  // 100 cases, 100 controls and 10 variants, of which snp3 and snp8 interact.
  void simulate(const std::string& out, const Arguments& flags = {}) const;
  nlohmann::json results(const std::string& out = "episweep-out") const;
  // results.json without the parts that say how the job was started.
  nlohmann::json findings(const std::string& out) const;

  TempDir dir;
  Arguments launcher;  // the words before the program's name
};

}  // namespace episweep::test
