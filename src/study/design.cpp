#include "study/design.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <algorithm>

#include "config/json.hpp"
#include "episweep/error.hpp"
#include "study/design_keys.hpp"

namespace episweep::study {
namespace {

constexpr int kMaxAnalyses = 5'000'000;  // all their outcomes are held in memory
constexpr int kMaxScenarioMethods = 100'000;
constexpr int kMaxStudyThreads = 4096;

// The nested parts of a design. As keys, they are only there to be suggested for a misspelt one.
constexpr std::array kParts = {"simulate", "scenarios", "run", "methods"};

Options read_options(const JsonObject& root, Settings settings) {
  Options options;
  Keys keys = option_keys(options);
  Json flat = Json::object();
  for (const auto& [name, value] : root.json.items()) {
    if (name != kSchemaKey && !std::ranges::contains(kParts, name)) flat[name] = value;
  }
  for (const char* part : kParts) keys.push_back({.name = part, .member = {}, .help = {}});
  settings.merge(read_keys({flat, root.file, root.place}, keys));
  apply_settings(settings, option_keys(options));
  if (options.out.empty())
    throw InputError("`out` is not given. Name a directory for the results with --out.");
  return options;
}

std::size_t position_of(const std::string& name, const Items& names, std::string_view key,
                        std::string_view part) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError(
        fmt::format("`{}` names '{}', which is not in `{}`. {}.", key, name, part,
                    names.empty() ? "Remove it" : fmt::format("Give one of: {}", fmt::join(names, ", "))));
  }
  return found - names.begin();
}

void check_size(const Design& design) {
  const std::size_t pairs = design.grid.points.size() * design.analyses.size();
  if (pairs > kMaxScenarioMethods) {
    throw InputError(fmt::format("{} `scenarios` x {} `methods` is above the limit of {}. Split the design.",
                                 design.grid.points.size(), design.analyses.size(), kMaxScenarioMethods));
  }
  if (pairs * design.options.replicates > kMaxAnalyses) {
    throw InputError(
        fmt::format("{} scenarios x {} methods x {} `replicates` is above the limit of {} analyses. Lower "
                    "`replicates` to {}, or split the design.",
                    design.grid.points.size(), design.analyses.size(), design.options.replicates,
                    kMaxAnalyses, kMaxAnalyses / pairs));
  }
}

}  // namespace

Keys option_keys(Options& options) {
  return {
      {.name = "replicates",
       .member = member(options.replicates),
       .help = "Data sets for each scenario",
       .range = Range{1, kMaxAnalyses}},
      {.name = "seed", .member = member(options.seed), .help = "Seed of every data set's own seed"},
      {.name = "title", .member = member(options.title), .help = "Title of the report"},
      {.name = "pool",
       .member = member(options.pool),
       .help = "Factors whose levels are pooled in pooled.tsv and the report"},
      {.name = "baseline",
       .member = member(options.baseline),
       .help = "Method that the others are compared with, data set by data set"},
      {.name = "threads",
       .member = member(options.threads),
       .help = "Data sets analysed at once; 0 is one for every CPU that the process may use",
       .range = Range{0, kMaxStudyThreads}},
      {.name = "out",
       .member = member(options.out),
       .help = "Directory for the results; a study there resumes"},
      {.name = "force", .member = member(options.force), .help = "Replace other results in the directory"},
  };
}

// The seed follows from the names, so that adding a level changes no other scenario's data. It has 48 bits,
// which spreadsheets and R hold exactly.
Scenario Design::data_set(std::size_t point, int replicate) const {
  const std::string name = fmt::format("{}\n{}", fmt::join(grid.points[point].levels, "\n"), replicate);
  Scenario scenario = grid.points[point].scenario;
  scenario.seed = XXH64(name.data(), name.size(), options.seed) >> 16;
  return scenario;
}

Design read_design(const std::filesystem::path& file, const Settings& flags) {
  const Json json = read_object(file);
  const JsonObject root(json, file, file.string());
  Design design{
      file, read_options(root, flags), read_grid(root.part("simulate"), root.part("scenarios")), {}, {}};
  design.analyses = read_analyses(root.part("run"), root.part("methods"), design.trait());
  check_size(design);
  for (const GridPoint& point : design.grid.points) {
    for (const Analysis& analysis : design.analyses) check_suits(analysis, point);
  }

  for (const std::string& factor : design.options.pool) {
    design.grid.pool(position_of(factor, design.grid.factors, "pool", "scenarios"));
  }
  if (!design.options.baseline.empty()) {
    Items names(design.analyses.size());
    std::ranges::transform(design.analyses, names.begin(), &Analysis::name);
    design.baseline = position_of(design.options.baseline, names, "baseline", "methods");
  }
  return design;
}

}  // namespace episweep::study
