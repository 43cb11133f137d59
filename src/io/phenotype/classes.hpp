#pragma once

#include <string>
#include <vector>

#include "episweep/config.hpp"
#include "io/phenotype/tally.hpp"

namespace episweep {

// A column of yes and no.
struct Classes {
  std::vector<double> of_row;  // 1, 0 or kNoValue
  std::string label;           // how the file writes a 1
};

// `label` may be empty where the values explain themselves.
Classes decode_cases(const Tally& trait, const std::string& label);
// With `case`, the event may have further values. They are competing events, and are censored.
Classes decode_events(const Tally& event, const Config& config);

}  // namespace episweep
