#pragma once

#include <map>
#include <set>
#include <string>

#include "simulate/scenario.hpp"

namespace episweep::study {

// A setting may have no effect on some scenarios, as `linkage_block` has none where `linkage` is 0. It is a
// mistake only if it has none on any.
class IdleSettings {
 public:
  // Stores the settings that have an effect in `scenario`, and notes the others.
  void apply_others(Settings settings, Scenario& scenario);
  // Throws an InputError for a setting that has been idle every time.
  void check() const;

 private:
  std::map<std::string, std::string> refusals_;  // by the setting's place
  std::set<std::string> used_;                   // places
};

}  // namespace episweep::study
