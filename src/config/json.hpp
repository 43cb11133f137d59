#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "config/key.hpp"

namespace episweep {

// Editors read this key, and the parser skips it.
inline constexpr const char* kSchemaKey = "$schema";

// The settings in a JSON file, with paths taken relative to that file.
Settings read_settings(const std::filesystem::path& file, const Keys& keys);

// The object in a JSON file, which may have comments. Throws an InputError if any key in it is given twice.
nlohmann::ordered_json read_object(const std::filesystem::path& file);

// The settings in an object from `file`. Messages name it as `place`.
Settings settings_in(const nlohmann::ordered_json& object, const Keys& keys,
                     const std::filesystem::path& file, const std::string& place);

// The settings in what `keys_as_json` gave, maybe in an earlier release.
Settings stored_settings(const nlohmann::ordered_json& root, const Keys& keys);

// The items as a value of the member's type; null if one item is due and there is none.
nlohmann::ordered_json value_as_json(const Member& member, const Items& items);

// Every key, as a configuration that gives the same settings. Paths stay as they were given.
// A key that is not set or has no effect is null.
nlohmann::ordered_json keys_as_json(const Keys& keys);

}  // namespace episweep
