#include "app/finish.hpp"

#include <spdlog/spdlog.h>

#include "app/build_info.hpp"
#include "config/methods.hpp"
#include "engine/conclusion.hpp"
#include "interpret/disclosure.hpp"
#include "interpret/interpret.hpp"
#include "output/cells_tsv.hpp"
#include "output/dropped_tsv.hpp"
#include "output/models_tsv.hpp"
#include "output/results_json.hpp"
#include "output/score_names.hpp"
#include "report/report.hpp"

namespace episweep {

Results finish(const Job& job, const JobState& state, OutputDirectory& out, std::vector<OutputFile> files) {
  Results results = conclude(job.problem, job.config, state);
  results.method = facts_of(*job.config.method).name;
  results.score = name_of(job.risk.scores.score);
  results.null_model = job.risk.null_model;
  interpret(job.cohort, job.problem, job.config, results);
  suppress_subject_values(results);
  results.warnings = out.get_warnings();

  spdlog::info("Writing the results to {}; open {} there first", job.config.out.string(), kReportFile);
  files.push_back({kDroppedSubjectsFile, dropped_tsv("subject", job.cohort.dropped_subjects)});
  files.push_back({kDroppedVariantsFile, dropped_tsv("variant", job.cohort.dropped_variants)});
  files.push_back({kModelsFile, models_tsv(results)});
  files.push_back({kCellsFile, cells_tsv(results)});
  files.push_back({kReportFile, report_html(results, job.cohort, job.config)});
  files.push_back({kResultsFile, results_json(results, job.config, fingerprint(job.identity()),
                                              {build_info(), job.hashes})});
  out.publish(files);
  return results;
}

}  // namespace episweep
