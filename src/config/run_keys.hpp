#pragma once

#include "config/key.hpp"
#include "episweep/config.hpp"

namespace episweep {

// The keys of `episweep run`, bound to the members of `config`.
Keys run_keys(Config& config);

// The defaults, changed by the settings and validated.
Config make_config(const Settings& settings);

std::vector<std::filesystem::path> list_input_paths(const Keys& keys);

// Replaces every path that `config` holds.
using PathTransform = std::function<std::filesystem::path(const std::filesystem::path&)>;
void transform_paths(Config& config, const PathTransform& transform);

// Throws an InputError for a value out of range, or for settings that contradict each other.
void validate(const Config& config);

}  // namespace episweep
