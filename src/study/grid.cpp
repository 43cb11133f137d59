#include "study/grid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "config/json.hpp"
#include "episweep/error.hpp"
#include "study/design_keys.hpp"
#include "study/idle_settings.hpp"

namespace episweep::study {
namespace {

constexpr std::size_t kMaxScenarios = 10'000;
constexpr std::size_t kMaxPenetrances = 10'000'000;  // of all scenarios together
constexpr std::size_t kMaxFactors = 16;
constexpr std::int64_t kMaxCalls = 2'000'000'000;  // of one data set, which every thread holds twice

struct Level {
  std::string name;
  std::string group;
  Settings settings;
};

void check_scenario_count(std::size_t count, const std::string& place) {
  if (count <= kMaxScenarios) return;
  throw InputError(
      fmt::format("{} makes more than the limit of {} scenarios. Split the design.", place, kMaxScenarios));
}

std::vector<Level> named_levels(const JsonObject& factor) {
  check_scenario_count(factor.json.size(), factor.place);
  Scenario unused;
  std::string group;
  const Key group_key{.name = "group", .member = member(group), .help = {}};
  Keys keys = data_keys(unused);
  keys.push_back(group_key);
  std::vector<Level> levels;
  for (const auto& entry : factor.json.items()) {
    Settings settings = read_keys(factor.part(entry.key()), keys);
    group = entry.key();
    apply_settings(settings, {group_key});
    settings.erase(group_key.name);
    levels.push_back({entry.key(), group, std::move(settings)});
  }
  return levels;
}

// The factor is a key, and each value a level.
std::vector<Level> listed_levels(const std::string& key, const Json& values, const JsonObject& factors) {
  check_scenario_count(values.size(), factors.place);
  Scenario unused;
  const Keys keys = data_keys(unused);
  std::vector<Level> levels;
  std::set<std::string> names;
  for (const Json& value : values) {
    if (key == "penetrance" && value.is_number()) {
      throw InputError(fmt::format(
          "{}: each level of `penetrance` is a whole table. Write [[...], [...]], or move it to `simulate`.",
          factors.place));
    }
    const Json level = Json::object({{key, value}});
    Settings settings = read_keys({level, factors.file, factors.place}, keys);
    const std::string name =
        fmt::to_string(fmt::join(settings.at(key).items.value_or(Items{"default"}), " "));
    if (!names.insert(name).second) {
      throw InputError(fmt::format("{}: `{}` lists {} twice. Keep one.", factors.place, key, name));
    }
    levels.push_back({name, name, std::move(settings)});
  }
  return levels;
}

std::vector<Level> read_levels(const JsonObject& factors, const std::string& name) {
  const Json& value = factors.json.at(name);
  if (value.is_array()) return listed_levels(name, value, factors);
  if (value.is_object()) return named_levels(factors.part(name));
  const std::filesystem::path file =
      factors.file.parent_path() / (value.is_string() ? value.get<std::string>() : "");
  if (std::error_code absent;
      !value.is_string() || !(file.has_extension() || std::filesystem::exists(file, absent))) {
    throw InputError(fmt::format("{}: `{}` is a single value. Write [{}], or move it to `simulate`.",
                                 factors.place, name, value.dump()));
  }
  const Json levels = read_object(file);
  return named_levels({levels, file, file.string()});
}

void add_level(const Level& level, GridPoint& point, Settings& settings) {
  point.levels.push_back(level.name);
  point.groups.push_back(level.group);
  for (const auto& [key, setting] : level.settings) {
    if (const auto [earlier, is_new] = settings.emplace(key, setting); !is_new) {
      throw InputError(fmt::format("{} clashes with {}. Let only one factor set it.", setting.place,
                                   earlier->second.place));
    }
  }
}

void settle(GridPoint& point, const Settings& settings, IdleSettings& idle) {
  try {
    idle.apply_others(settings, point.scenario);
    check_model(point.scenario);
    if (std::int64_t{point.scenario.subjects()} * point.scenario.variants > kMaxCalls) {
      throw InputError(
          fmt::format("Subjects x `variants` is above a study's limit of {}. Lower them.", kMaxCalls));
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("In {}: {}", point.description(), error.what()));
  }
}

}  // namespace

std::string GridPoint::description() const {
  return levels.empty() ? "the scenario" : fmt::format("scenario '{}'", fmt::join(levels, ", "));
}

bool GridPoint::has_effect() const {
  const bool varies =
      std::ranges::adjacent_find(scenario.penetrance, std::not_equal_to{}) != scenario.penetrance.end();
  return varies && scenario.effect != 0;
}

void Grid::pool(std::size_t factor) {
  for (GridPoint& point : points) point.groups[factor] = "all";
}

Grid read_grid(const JsonObject& shared, const JsonObject& factors) {
  if (factors.json.size() > kMaxFactors) {
    throw InputError(
        fmt::format("{} has more than the limit of {} factors. Merge some.", factors.place, kMaxFactors));
  }
  Grid grid;
  std::vector<std::vector<Level>> levels;
  std::size_t count = 1;
  for (const auto& entry : factors.json.items()) {
    grid.factors.push_back(entry.key());
    count *= levels.emplace_back(read_levels(factors, entry.key())).size();
    if (count == 0) {
      throw InputError(
          fmt::format("{}: `{}` has no levels. Give it one, or remove it.", factors.place, entry.key()));
    }
    check_scenario_count(count, factors.place);
  }

  Scenario unused;
  const Settings shared_settings = read_keys(shared, data_keys(unused));
  IdleSettings idle;
  for (std::size_t index = 0; index < count; ++index) {
    GridPoint& point = grid.points.emplace_back();
    Settings settings;
    for (std::size_t stride = count; const std::vector<Level>& factor : levels) {
      stride /= factor.size();
      add_level(factor[index / stride % factor.size()], point, settings);
    }
    settings.insert(shared_settings.begin(), shared_settings.end());
    settle(point, settings, idle);
    if (count * point.scenario.penetrance.size() > kMaxPenetrances) {
      throw InputError(
          fmt::format("{} scenarios x {} values of `penetrance` is above the limit of {}. Split the design.",
                      count, point.scenario.penetrance.size(), kMaxPenetrances));
    }
    if (point.scenario.trait != grid.points.front().scenario.trait) {
      throw InputError(
          fmt::format("{} has several kinds of `trait`. Write a design for each.", factors.place));
    }
  }
  idle.check();
  return grid;
}

std::string flags_of(Scenario scenario) {
  Scenario defaults;
  return changed_flags(data_keys(scenario), data_keys(defaults));
}

}  // namespace episweep::study
