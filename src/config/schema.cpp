#include "config/schema.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "config/json.hpp"

namespace episweep {
namespace {

using Json = nlohmann::ordered_json;

Json bounded(const char* type, const Key& key) {
  if (!key.range) return {{"type", type}, {"minimum", 0}, {"maximum", UINT64_MAX}};
  return {{"type", type},
          {"minimum", Json::parse(fmt::to_string(key.range->min))},
          {"maximum", Json::parse(fmt::to_string(key.range->max))}};
}

Json item_schema(const Key& key) {
  switch (key.member.type) {
    case ItemType::boolean:
      return {{"type", "boolean"}};
    case ItemType::integer:
      return bounded("integer", key);
    case ItemType::number:
      return bounded("number", key);
    case ItemType::choice:
      return {{"enum", key.member.choices}};
    case ItemType::path:
      return {{"type", "string"}};
    case ItemType::text:
      break;
  }
  return {{"type", {"string", "number", "boolean"}}};
}

Json key_schema(const Key& key) {
  Json schema = {{"description", key.help}};
  if (!key.only_if.text.empty()) {
    schema["description"] = fmt::format("{}. Applies only {}", key.help, key.only_if.text);
  }
  if (const Items defaults = key.member.get(); !defaults.empty()) {
    schema["default"] = value_as_json(key.member, defaults);
  }
  Json& forms = schema["anyOf"];
  if (key.member.is_list) forms.push_back({{"type", "array"}, {"items", item_schema(key)}});
  forms.push_back(item_schema(key));
  forms.push_back({{"type", "null"}});
  return schema;
}

}  // namespace

std::string json_schema(const Keys& keys) {
  Json properties = {{kSchemaKey, {{"type", "string"}}}};
  for (const Key& key : keys) properties[key.name] = key_schema(key);
  const Json root = {{kSchemaKey, "http://json-schema.org/draft-07/schema#"},
                     {"title", "episweep configuration"},
                     {"type", "object"},
                     {"additionalProperties", false},
                     {"properties", properties}};
  return root.dump(2) + '\n';
}

}  // namespace episweep
