#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "report/findings.hpp"
#include "report/page/markup.hpp"

namespace episweep::report {

// A model of three-level variants. Cell i has 10 + i cases and 10 controls, and there is no interaction.
Model make_model(const std::vector<std::string>& variants);

// The text that a reader sees.
std::string words(const Markup& html);

// The value of `attribute` in each element that matches `tag`, a text that its start tag holds.
std::vector<std::string> attributes(const Markup& svg, const std::string& tag, const std::string& attribute);

// A finished case/control search of 190 pairs, without permutations.
class Example : public testing::Test {
 protected:
  Example();

  void set_best(const Model& model);
  // `reached` of the permutations score above the real search.
  void permute(int permutations, int reached);
  std::string report() const;

  Results results;
  Cohort cohort;
  Config config;
  const Findings findings{results, cohort, config};
};

}  // namespace episweep::report
