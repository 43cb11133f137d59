#include "study/json_object.hpp"

#include <fmt/format.h>

#include "episweep/error.hpp"

namespace episweep::study {

JsonObject::JsonObject(const Json& value, std::filesystem::path from, std::string named)
    : json(value), file(std::move(from)), place(std::move(named)) {
  if (!json.is_object()) {
    throw InputError(
        fmt::format(R"({} cannot be a JSON {}. Write {{"name": ..., ...}}.)", place, json.type_name()));
  }
}

JsonObject JsonObject::part(const std::string& name) const {
  static const Json nothing = Json::object();
  return {json.contains(name) ? json.at(name) : nothing, file, fmt::format("{} > {}", place, name)};
}

}  // namespace episweep::study
