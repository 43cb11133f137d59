#include "predict/stored_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "config/json.hpp"
#include "config/run_keys.hpp"
#include "episweep/error.hpp"
#include "output/json_parts.hpp"
#include "output/results_json.hpp"
#include "output/safe_text.hpp"

namespace episweep {
namespace {

using Names = std::vector<std::string>;

Config search_settings(const Json& stored) {
  Config defaults;
  Config config = make_config(stored_settings(stored, run_keys(defaults)));
  if (!config.method || !config.missing) throw std::out_of_range("config");
  return config;
}

const Json& find_model(const Json& root, const Names& names, const std::filesystem::path& file) {
  if (names.empty()) return root.at("best");
  // The names as they are, and failing that as models.tsv writes them.
  for (const bool escaped : {false, true}) {
    const auto is_wanted = [&](const Json& model) {
      Names variants = model.at("variants");
      if (escaped) std::ranges::transform(variants, variants.begin(), safe_name);
      return std::ranges::is_permutation(variants, names);
    };
    for (const Json& order : root.at("orders")) {
      if (is_wanted(order.at("best"))) return order.at("best");
      for (const Json& model : order.at("top")) {
        if (is_wanted(model)) return model;
      }
    }
  }
  throw InputError(
      fmt::format("{} reports no model of {}. Set `model` to the variants of a row in models.tsv.",
                  file.string(), fmt::join(names, ",")));
}

void read_table(const Json& details, StoredModel& model) {
  const Json& cells = details.at("cells");
  std::size_t stride = 1;
  for (const Json& stored : details.at("variants")) {
    StoredVariant variant{stored.at("name"), stored.at("factor"), stored.at("genotypes"), 0, {}};
    const std::size_t levels = variant.genotypes.size();
    variant.commonest = std::ranges::find(variant.genotypes, stored.at("commonest").get<std::string>()) -
                        variant.genotypes.begin();
    if (std::cmp_equal(variant.commonest, levels)) throw std::out_of_range("commonest");
    variant.subjects.resize(levels);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      variant.subjects[cell / stride % levels] += cells.at(cell).at("subjects").get<int>();
    }
    model.variants.push_back(std::move(variant));
    stride *= levels;
    if (stride > cells.size()) throw std::out_of_range("cells");
  }
  if (stride != cells.size() || model.variants.empty()) throw std::out_of_range("cells");
  for (const Json& cell : cells) {
    const Side label = cell.at("risk") == "high" ? Side::high : Side::low;
    model.sides.push_back(cell.at("subjects") == 0 ? Side::left_out : label);
    Outcomes& outcomes = model.cells.emplace_back();
    outcomes.subjects = cell.at("subjects");
    outcomes.cases = cell.value("cases", cell.value("events", 0));
    if (const Json mean = cell.value("mean", Json()); !mean.is_null()) outcomes.mean = mean.get<double>();
  }
}

StoredModel read_model(const Json& root, const Names& names, const std::filesystem::path& file) {
  if (root.at("format").get<int>() > kResultsFormat) {
    throw InputError(
        fmt::format("{} has format {}, and this program reads format {}. Use the episweep that wrote it.",
                    file.string(), root.at("format").dump(), kResultsFormat));
  }
  const Json& details = find_model(root, names, file).at("details");
  if (details.is_null()) {
    throw InputError(fmt::format(
        "{} holds no cells for this model, as they were beyond the limit for its order. Choose a higher or a "
        "smaller `model`, or search again with only its variants in `extract`.",
        file.string()));
  }
  StoredModel model{search_settings(root.at("config")), root.at("trait_kind"), {}, {}};
  read_table(details, model);
  return model;
}

}  // namespace

Names StoredModel::names() const {
  Names names(variants.size());
  std::ranges::transform(variants, names.begin(), &StoredVariant::name);
  return names;
}

StoredModel read_stored_model(const std::filesystem::path& results_directory, const Names& names) {
  const std::filesystem::path file = results_directory / "results.json";
  if (std::error_code absent; !std::filesystem::is_regular_file(file, absent)) {
    throw InputError(
        fmt::format("There is no {}. Give the `out` directory of a finished run.", file.string()));
  }
  const auto refusal = [&](const std::exception& error) {
    return InputError(fmt::format("{} is not as episweep wrote it ({}). Restore it, or run the search again.",
                                  file.string(), error.what()));
  };
  try {
    return read_model(Json::parse(std::ifstream(file)), names, file);
  } catch (const Json::exception& error) {
    throw refusal(error);
  } catch (const std::out_of_range& error) {
    throw refusal(error);
  }
}

}  // namespace episweep
