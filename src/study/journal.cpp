#include "study/journal.hpp"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <cerrno>
#include <cstring>

#include "config/methods.hpp"
#include "episweep/error.hpp"
#include "output/overwrite.hpp"
#include "output/staged_file.hpp"
#include "store/hasher.hpp"
#include "study/json_object.hpp"

namespace episweep::study {
namespace {

namespace fs = std::filesystem;

constexpr int kJournalFormat = 1;
constexpr std::string_view kJournalSignature = "episweep-study";

std::string sealed(std::string_view record) {
  return fmt::format("{} {}", Hasher().add(record).hex(), record);
}

// Discarded if the line is not as it was written.
Json unsealed(std::string_view line) {
  const std::string_view record = line.substr(line.find(' ') + 1);
  return Json::parse(line == sealed(record) ? record : "", nullptr, /*allow_exceptions=*/false);
}

// All that decides the outcomes.
Json identity_of(const Design& design) {
  Hasher scenarios;
  for (const GridPoint& point : design.grid.points) scenarios.add(point.levels).add(flags_of(point.scenario));
  Hasher methods;
  for (const Analysis& analysis : design.analyses) methods.add(analysis.flags());
  Json identity = {{"seed", design.options.seed}, {"scenarios", scenarios.hex()}, {"methods", methods.hex()}};
  if (const Config& config = design.analyses.front().config; !has_version_1_defaults(config))
    identity["defaults"] = config.defaults_version;
  return identity;
}

// Why the journal cannot be continued; empty if it can.
std::string obstacle(const fs::path& path, const Json& identity) {
  std::ifstream file(path);
  std::string signature;
  int format = 0;
  std::string line;
  std::getline(file >> signature >> format >> std::ws, line);
  if (signature == kJournalSignature && format > kJournalFormat) {
    return fmt::format("has format {}, and this release reads format {}", format, kJournalFormat);
  }
  const Json theirs = unsealed(line);
  if (signature != kJournalSignature || !theirs.is_object()) return "has no readable first line";
  Items changed;
  for (const auto& [name, value] : identity.items()) {
    if (name != "defaults" && theirs.value(name, Json()) != value) changed.push_back(name);
  }
  if (changed.empty() && theirs.value("defaults", 1) != identity.value("defaults", 1))
    changed.emplace_back("defaults");
  return changed.empty()
             ? ""
             : fmt::format("is from another design, which differs in its {}", fmt::join(changed, " and "));
}

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

std::optional<double> unless_null(const Json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

Json encoded(const Outcome& outcome) {
  if (outcome.failed()) return outcome.failure;
  Json fields = {outcome.best,  outcome.found, outcome.cvc,
                 outcome.train, outcome.test,  or_null(outcome.p_value)};
  for (const std::optional<double>& ratio : outcome.log_odds_ratios) fields.push_back(or_null(ratio));
  return fields;
}

Outcome decoded(const Json& fields) {
  if (fields.is_string()) return {.failure = fields, .best = {}};
  Outcome outcome{
      {}, fields.at(0), fields.at(1), fields.at(2), fields.at(3), fields.at(4), unless_null(fields.at(5))};
  for (std::size_t i = 6; i < fields.size(); ++i) outcome.log_odds_ratios.push_back(unless_null(fields[i]));
  return outcome;
}

}  // namespace

bool has_own_journal(const Design& design) {
  return obstacle(design.options.out / kStudyJournalFile, identity_of(design)).empty();
}

void adopt_journal_defaults(Design& design) {
  const auto set_version = [&](int version) {
    for (Analysis& analysis : design.analyses) analysis.config.defaults_version = version;
  };
  set_version(1);
  if (!has_own_journal(design)) set_version(kDefaultsVersion);
}

Journal::Journal(const Design& design) : design_(design), path_(design.options.out / kStudyJournalFile) {
  const Json identity = identity_of(design);
  if (const std::string cause = fs::exists(path_) ? obstacle(path_, identity) : ""; !cause.empty()) {
    if (!design.options.force) {
      throw InputError(
          fmt::format("{} {}. Choose another `out`, or replace it with --force.", path_.string(), cause));
    }
    back_up_file(path_);
  }
  is_new_ = !fs::exists(path_);
  if (is_new_) {
    StagedFile start(path_);
    start.write(fmt::format("{} {} {}", kJournalSignature, kJournalFormat, sealed(identity.dump())));
    StagedFile::publish({&start});
  }
  file_.open(path_, std::ios::app);
  if (!file_) throw_cannot_create(path_, {errno, std::generic_category()});
}

OutcomeGrid Journal::read() const {
  OutcomeGrid outcomes(design_.grid.points.size(),
                       std::vector<std::vector<Outcome>>(design_.options.replicates));
  std::ifstream file(path_);
  std::string line;
  std::getline(file, line);
  int damaged = 0;
  while (std::getline(file, line)) {
    const Json record = unsealed(line);
    if (record.is_discarded() || record.at(2).size() != design_.analyses.size()) {
      ++damaged;
    } else if (const int replicate = record.at(1); replicate < design_.options.replicates) {
      std::vector<Outcome>& analyses = outcomes.at(record.at(0)).at(replicate);
      analyses.resize(design_.analyses.size());
      std::ranges::transform(record.at(2), analyses.begin(), decoded);
    }
  }
  if (damaged > 0) spdlog::info("Skipped the cut or damaged lines of {}: {}", path_.string(), damaged);
  return outcomes;
}

// The line break comes first, so that a line that was cut short spoils no other.
void Journal::add(std::size_t point, int replicate, const std::vector<Outcome>& outcomes) {
  Json analyses = Json::array();
  for (const Outcome& outcome : outcomes) analyses.push_back(encoded(outcome));
  const Json record = {point, replicate, std::move(analyses)};
  file_ << '\n' << sealed(record.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void Journal::flush() {
  if (file_.flush()) return;
  throw std::runtime_error(
      fmt::format("Cannot write {}: {}. Make room on that disk, then run the same command again.",
                  path_.string(), std::strerror(errno)));
}

}  // namespace episweep::study
