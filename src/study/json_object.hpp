#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

namespace episweep::study {

using Json = nlohmann::ordered_json;

// An object within a design, and where it is. It refers to the JSON.
struct JsonObject {
  // Throws an InputError unless `value` is an object.
  JsonObject(const Json& value, std::filesystem::path from, std::string named);

  // The object under `name`; an empty one if there is none.
  JsonObject part(const std::string& name) const;

  const Json& json;
  std::filesystem::path file;
  std::string place;  // for messages
};

}  // namespace episweep::study
