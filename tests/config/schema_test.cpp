#include "config/schema.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "config/run_keys.hpp"
#include "support/files.hpp"

namespace episweep::test {
namespace {

std::string run_schema() {
  Config defaults;
  return json_schema(run_keys(defaults));
}

TEST(Schema, ThePublishedFileIsCurrent) {
  EXPECT_EQ(read_file(EPISWEEP_SOURCE_DIR "/configs/schema.json"), run_schema())
      << "Renew it with: build/episweep schema > configs/schema.json";
}

TEST(Schema, GivesTypesRangesAndDefaults) {
  const auto schema = nlohmann::json::parse(run_schema());
  EXPECT_EQ(schema["additionalProperties"], false);
  const nlohmann::json& keys = schema["properties"];
  EXPECT_EQ(keys["orders"], nlohmann::json::parse(R"({
    "description": "Numbers of variants in a combination", "default": [1, 2],
    "anyOf": [{"type": "array", "items": {"type": "integer", "minimum": 1, "maximum": 12}},
              {"type": "integer", "minimum": 1, "maximum": 12}, {"type": "null"}]})"));
  EXPECT_EQ(keys["backend"]["anyOf"][0]["enum"], (Items{"auto", "cpu", "cuda"}));
  EXPECT_EQ(keys["out"]["default"], "episweep-out");
  EXPECT_FALSE(keys["method"].contains("default"));
  EXPECT_TRUE(keys.contains("$schema"));
}

}  // namespace
}  // namespace episweep::test
