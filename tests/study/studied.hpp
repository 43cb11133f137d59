#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <ranges>
#include <string>
#include <vector>

#include "study/carry_out.hpp"
#include "support/files.hpp"

namespace episweep::test {

using Record = std::map<std::string, std::string>;
using Flags = std::map<std::string, std::string>;

inline Items split(const std::string& text, char separator) {
  Items items;
  for (const auto& item : std::views::split(text, separator)) items.emplace_back(item.begin(), item.end());
  return items;
}

inline Settings settings_of(const Flags& flags) {
  Settings settings;
  for (const auto& [key, value] : flags) settings[key] = {split(value, ','), key};
  return settings;
}

inline std::vector<Record> records_of(const std::filesystem::path& table) {
  const Items lines = lines_of(read_file(table));
  const Items columns = split(lines.at(0), '\t');
  std::vector<Record> records(lines.size() - 1);
  for (std::size_t row = 0; row < records.size(); ++row) {
    const Items fields = split(lines[row + 1], '\t');
    EXPECT_EQ(fields.size(), columns.size()) << table << ": " << lines[row + 1];
    for (std::size_t i = 0; i < columns.size(); ++i) records[row][columns[i]] = fields.at(i);
  }
  return records;
}

// A small case/control design, which each test changes by a JSON merge patch.
class Studied : public testing::Test {
 protected:
  study::Design design(std::string_view patch = "{}", Flags flags = {}) const {
    auto json = nlohmann::ordered_json::parse(R"({
      "replicates": 4,
      "simulate": {"cases": 60, "controls": 60, "variants": 6, "causal_maf": 0.4,
                   "penetrance": [0.1, 0.2, 0.1, 0.25, 0.1, 0.2, 0.1, 0.3, 0.1]},
      "run": {"folds": 3}})");
    json.merge_patch(nlohmann::ordered_json::parse(patch));
    flags.try_emplace("out", "out");
    flags["out"] = dir / flags["out"];
    return study::read_design(dir.write("design.json", json.dump()), settings_of(flags));
  }

  // Returns the share of the data sets that was done before.
  double carry_out(std::string_view patch = "{}", const Flags& flags = {}) const {
    std::vector<double> shares;
    study::carry_out(design(patch, flags), [&](double share) { shares.push_back(share); });
    return shares.front();
  }

  std::vector<Record> table(std::string_view name) const { return records_of(dir / "out" / name); }

  TempDir dir;
};

}  // namespace episweep::test
