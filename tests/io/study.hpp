#pragma once

#include "cohort/log.hpp"
#include "io/read_text.hpp"

namespace episweep::test {

// A study of several files.
class Study : public testing::Test {
 protected:
  Cohort read() const { return read_cohort(config); }
  // For matching with `refuses`.
  auto attempt() const {
    return [this] { read(); };
  }

  TempDir directory;
  Config config;
  Log log;
};

}  // namespace episweep::test
