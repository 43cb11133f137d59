#include "predict/overlap.hpp"

#include <algorithm>
#include <cmath>

namespace episweep {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> list_subject_files(const Config& config) {
  std::vector<fs::path> files = config.vcf;
  for (const fs::path& prefix : config.bfile)
    files.push_back(prefix.extension() == ".bed" ? prefix : fs::path(prefix) += ".bed");
  for (const fs::path& file : {config.table, config.pheno}) {
    if (!file.empty()) files.push_back(file);
  }
  return files;
}

bool has_subject_list(const Config& config) { return !config.keep.empty() || !config.remove.empty(); }

}  // namespace

bool rereads_discovery_subjects(const Config& config, const StoredModel& model,
                                const fs::path& results_directory) {
  const Config& stored = model.settings;
  std::error_code error;
  // Stored paths may be relative, and `out` shows whether they resolve from this working directory.
  if (!fs::equivalent(stored.out, results_directory, error)) return false;
  if (has_subject_list(config) && has_subject_list(stored)) return false;
  const fs::file_time_type search_time = fs::last_write_time(results_directory / "results.json");
  return std::ranges::equal(list_subject_files(config), list_subject_files(stored),
                            [&](const fs::path& file, const fs::path& stored_file) {
                              return fs::is_regular_file(file, error) &&
                                     fs::equivalent(file, stored_file, error) &&
                                     fs::last_write_time(file) < search_time;
                            });
}

bool reproduces_stored_table(const StoredModel& model, const NewCohort& cohort, const Partition& table) {
  constexpr double kRelativeTolerance = 1e-9;
  const Phenotype& phenotype = *cohort.phenotype;
  std::vector<Outcomes> cells(model.cells.size());
  std::vector<double> sums(cells.size());
  for (int subject = 0; subject < phenotype.subjects(); ++subject) {
    const int cell = table.cell_of[cohort.phenotyped[subject]];
    if (cell == kNoCell) continue;
    ++cells[cell].subjects;
    if (phenotype.kind == TraitKind::quantitative) {
      sums[cell] += phenotype.values[subject];
    } else {
      cells[cell].cases += phenotype.is_case[subject];
    }
  }
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const Outcomes& stored = model.cells[cell];
    if (cells[cell].subjects != stored.subjects || cells[cell].cases != stored.cases) return false;
    if (stored.mean && std::abs(sums[cell] / stored.subjects - *stored.mean) >
                           kRelativeTolerance * (1 + std::abs(*stored.mean)))
      return false;
  }
  return true;
}

}  // namespace episweep
