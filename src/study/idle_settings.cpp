#include "study/idle_settings.hpp"

#include "episweep/error.hpp"
#include "study/design_keys.hpp"

namespace episweep::study {

void IdleSettings::apply_others(Settings settings, Scenario& scenario) {
  Scenario with_all;
  const Keys keys = data_keys(with_all);
  Keys unconditional = keys;
  for (Key& key : unconditional) key.only_if = {};
  apply_settings(settings, unconditional);
  for (const Key& key : keys) {
    const auto setting = settings.find(key.name);
    if (setting == settings.end()) continue;
    try {
      if (!key.only_if.holds()) apply_settings(settings, {key});
      used_.insert(setting->second.place);
    } catch (const InputError& refusal) {
      refusals_.try_emplace(setting->second.place, refusal.what());
      settings.erase(setting);
    }
  }
  apply_settings(settings, data_keys(scenario));
}

void IdleSettings::check() const {
  for (const auto& [place, refusal] : refusals_) {
    if (!used_.contains(place)) throw InputError(refusal);
  }
}

}  // namespace episweep::study
