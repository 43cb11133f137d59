#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cohort/cohort.hpp"
#include "episweep/config.hpp"
#include "io/subjects/sheet.hpp"

namespace episweep {

// The genotyped subjects that are still in the study. Keeps the cohort's IDs and its record of drops in step.
class Selection {
 public:
  // Starts with everyone, and applies `keep` and `remove`.
  Selection(const Sheet& genotyped, const Config& config, Cohort& cohort);

  // Their positions in the genotypes, ascending.
  std::span<const int> subjects() const { return subjects_; }
  void drop(std::string reason, std::string_view remedy, const std::function<bool(int subject)>& unwanted);
  // Gives the remaining subjects other IDs in the cohort.
  void rename(const std::function<std::string(int subject)>& id_of);

 private:
  Cohort& cohort_;
  std::vector<int> subjects_;
};

}  // namespace episweep
