#include "study/carry_out.hpp"

#include <spdlog/spdlog.h>
#include <spdlog/stopwatch.h>

#include <array>
#include <deque>
#include <ranges>

#include "engine/limits.hpp"
#include "episweep/error.hpp"
#include "output/output_directory.hpp"
#include "output/overwrite.hpp"
#include "study/journal.hpp"
#include "study/replicate.hpp"
#include "study/study_page.hpp"
#include "study/tables.hpp"
#include "study/warnings.hpp"
#include "study/workers.hpp"

namespace episweep::study {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kJournalPause{500};
// The last marks a finished set.
constexpr std::array kResultFiles = {"replicates.tsv", "scenarios.tsv", "cvc.tsv",    "odds_ratios.tsv",
                                     "pooled.tsv",     "report.html",   "summary.tsv"};

struct Place {
  std::size_t point;
  int replicate;
};

void protect_files(const Design& design) {
  const fs::path& out = design.options.out;
  const bool may_replace = design.options.force || fs::exists(out / kStudyJournalFile);
  check_overwrite(out / kStudyJournalFile, {&design.file, 1}, /*may_replace=*/true);  // Journal identifies it
  for (const char* name : kResultFiles) check_overwrite(out / name, {&design.file, 1}, may_replace);
  // A search writes report.html too, so the journal does not show whose that is.
  for (const char* name : {kResultsFile, kCheckpointFile})
    check_overwrite(out / name, {}, design.options.force);
}

// Throws an InputError if every method fails on the first data set of every scenario.
void require_valid_analysis(const Design& design) {
  std::string first_failure;
  for (std::size_t point = 0; point < design.grid.points.size(); ++point) {
    const std::vector<Outcome> outcomes = analyse_data_set(design.data_set(point, 0), design.analyses);
    if (!std::ranges::all_of(outcomes, &Outcome::failed)) return;
    if (point == 0) first_failure = outcomes.front().failure;
  }
  throw InputError(fmt::format("Every method fails on the first replicate, so nothing in {} is replaced. {}",
                               design.options.out.string(), first_failure));
}

// Replicate by replicate, so that a stopped study can be reported with fewer.
std::vector<Place> still_to_do(const Design& design, const OutcomeGrid& outcomes) {
  std::vector<Place> places;
  for (int replicate = 0; replicate < design.options.replicates; ++replicate) {
    for (std::size_t point = 0; point < outcomes.size(); ++point) {
      if (outcomes[point][replicate].empty()) places.push_back({point, replicate});
    }
  }
  return places;
}

OutcomeGrid analyse_all(const Design& design, const std::function<void(double)>& progress) {
  Journal journal(design);
  if (journal.is_new()) {  // or a stopped study would be left with the results of the one it replaces
    for (const char* name : std::views::reverse(kResultFiles)) fs::remove(design.options.out / name);
  }
  OutcomeGrid outcomes = journal.read();
  const std::vector<Place> places = still_to_do(design, outcomes);
  Config machine;
  machine.threads = design.options.threads;
  const int threads = thread_count(machine);
  spdlog::info("Scenarios: {}; replicates: {}; methods: {}; threads: {}", outcomes.size(),
               design.options.replicates, design.analyses.size(), threads);
  if (places.size() < design.data_sets()) {
    spdlog::info("Resuming: {} of {} data sets are done", design.data_sets() - places.size(),
                 design.data_sets());
  }
  const spdlog::stopwatch clock;
  std::size_t done = design.data_sets() - places.size();
  const auto analyse = [&](std::size_t index) {
    const auto [point, replicate] = places[index];
    outcomes[point][replicate] = analyse_data_set(design.data_set(point, replicate), design.analyses);
  };
  const auto record = [&](std::span<const std::size_t> finished) {
    for (const std::size_t index : finished) {
      const auto [point, replicate] = places[index];
      journal.add(point, replicate, outcomes[point][replicate]);
    }
    journal.flush();
    done += finished.size();
    progress(static_cast<double>(done) / static_cast<double>(design.data_sets()));
  };
  record({});
  share_out(places.size(), threads, kJournalPause, analyse, record);
  spdlog::info("Did {} analyses in {:.1f} s", places.size() * design.analyses.size(),
               clock.elapsed().count());
  return outcomes;
}

}  // namespace

std::string carry_out(Design design, const std::function<void(double)>& progress) {
  const LogRecorder log;
  const DirectoryLock lock(design.options.out);
  adopt_journal_defaults(design);
  protect_files(design);
  if (design.options.force && !has_own_journal(design)) require_valid_analysis(design);
  warn_of_certain_zeros(design);
  const OutcomeGrid outcomes = analyse_all(design, progress);
  warn_of_failures(design, outcomes);

  spdlog::info("Writing the results to {}", design.options.out.string());
  const std::vector<Row> rows = tally_rows(design, outcomes, &GridPoint::levels);
  const std::vector<Row> pooled = tally_rows(design, outcomes, &GridPoint::groups);
  std::deque<StagedFile> files;
  std::vector<StagedFile*> all;
  const auto next_file = [&]() -> StagedFile& {
    return *all.emplace_back(&files.emplace_back(design.options.out / kResultFiles.at(files.size())));
  };
  write_replicates_tsv(next_file(), design, outcomes);
  next_file().write(scenarios_tsv(design));
  next_file().write(cvc_tsv(design, rows));
  next_file().write(odds_ratios_tsv(design, rows));
  next_file().write(summary_tsv(design, pooled));
  next_file().write(study_page(design, pooled, log.get_warnings()));
  next_file().write(summary_tsv(design, rows));
  StagedFile::publish(all);
  return printed_summary(design, rows);
}

}  // namespace episweep::study
