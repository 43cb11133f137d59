#include "io/phenotype/classes.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>

#include "config/methods.hpp"
#include "episweep/error.hpp"
#include "io/phenotype/missing_codes.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

// {control, case}
constexpr auto kKnownCodings =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"0", "1"},
                                                                  {"1", "2"},
                                                                  {"false", "true"},
                                                                  {"no", "yes"},
                                                                  {"n", "y"},
                                                                  {"control", "case"},
                                                                  {"controls", "cases"},
                                                                  {"ctrl", "case"},
                                                                  {"unaffected", "affected"},
                                                                  {"healthy", "affected"},
                                                                  {"healthy", "disease"},
                                                                  {"healthy", "diseased"},
                                                                  {"control", "patient"},
                                                                  {"negative", "positive"}});

constexpr auto kEventWords = std::to_array<std::string_view>(
    {"dead", "death", "deceased", "died", "event", "failed", "failure", "progressed", "progression",
     "recurrence", "relapse", "relapsed", "t", "true", "uncensored", "y", "yes"});
constexpr auto kCensoredWords = std::to_array<std::string_view>(
    {"0", "alive", "censor", "censored", "f", "false", "living", "n", "no", "no event", "survived"});

// These say nothing without the column's name.
constexpr auto kBareAnswers =
    std::to_array<std::string_view>({"0", "1", "2", "f", "false", "n", "no", "t", "true", "y", "yes"});

Classes mark(const Tally& tally, const std::string& marked) {
  const std::vector<std::string> values = tally.values();
  Classes classes{tally.indices(), tally.spelling(marked)};
  for (double& index : classes.of_row) {
    if (!std::isnan(index)) index = values[static_cast<std::size_t>(index)] == marked ? 1 : 0;
  }
  return classes;
}

Classes mark_label(const Tally& tally, const std::string& label) {
  if (tally.contains(canonical_value(label))) return mark(tally, canonical_value(label));
  throw InputError(fmt::format("{}: no subject is '{}'. Set `case` to one of {}.", tally.column().place(),
                               label, tally.quoted()));
}

std::optional<std::string> known_case(const Tally& tally) {
  for (const auto& [control, is_case] : kKnownCodings) {
    if (tally.contains(control) && tally.contains(is_case)) return std::string(is_case);
  }
  return std::nullopt;
}

void require_at_most_two(const Tally& tally, std::string_view noun, std::string_view remedy) {
  if (tally.size() <= 2) return;
  const int row = tally.rarest_row();
  throw InputError(fmt::format("{}: with '{}' the {} has more than two values ({}). {}.",
                               tally.column().place(row), tally.column()[row], noun, tally.quoted(), remedy));
}

// In a column named for censoring, 1 means censored to some programs and an event to others.
bool is_named_for_censoring(const TextColumn& column) {
  const std::string name = bare_name(column.name());
  return name == "cnsr" || name.contains("cens");
}

void check_competing_events(const Tally& event, const Config& config) {
  constexpr std::size_t kMaxEventTypeCount = 10;
  if (event.size() > kMaxEventTypeCount) {
    throw InputError(fmt::format("{}: the event has more than {} values ({}). Name another `event`.",
                                 event.column().place(), kMaxEventTypeCount, event.quoted()));
  }
  for (const std::string& value : event.values()) {
    const std::optional<double> number = parse_number(value);
    const bool may_be_missing =
        number ? is_customary_missing_code(*number) : value.starts_with("unk") || value == "missing";
    if (!may_be_missing || !config.missing_values.empty()) continue;
    throw InputError(
        fmt::format("{0}: '{1}' could be a competing event or a code for a missing value. Set "
                    "`missing_values` to {1} if it "
                    "is a code, or to NA if it is not.",
                    event.column().place(), value));
  }
  spdlog::warn(
      "{} has the values {}. All but '{}' are censored, so effects are on its cause-specific hazard.",
      event.column().place(), event.quoted(), config.case_label);
}

std::optional<std::string> known_event(const Tally& event, const Config& config) {
  const std::vector<std::string> values = event.values();
  const auto among = [](const auto& words) {
    return [&words](const std::string& value) { return std::ranges::contains(words, value); };
  };
  const auto events = std::ranges::count_if(values, among(kEventWords));
  const auto censored = std::ranges::count_if(values, among(kCensoredWords));
  const bool only_answers = std::ranges::all_of(values, among(kBareAnswers));
  if (only_answers && is_named_for_censoring(event.column())) return std::nullopt;
  // R codes an event as 2, but questionnaires code yes as 1 and no as 2.
  if (event.contains("2") && !has_version_1_defaults(config)) return std::nullopt;
  if (events == 1 && events + censored == std::ssize(values))
    return *std::ranges::find_if(values, among(kEventWords));
  if (values.size() == 1 && (values[0] == "1" || values[0] == "2")) return values[0];
  if (censored == std::ssize(values)) {
    throw InputError(fmt::format(
        "{}: there are no events, only {}. Name another `event`, or set `case` to the value of an event.",
        event.column().place(), event.quoted()));
  }
  return known_case(event);
}

}  // namespace

Classes decode_cases(const Tally& trait, const std::string& label) {
  if (trait.size() == 1) {
    throw InputError(fmt::format(
        "{}: the trait has one class only, {}. Include both cases and controls, or choose another `trait`.",
        trait.column().place(), trait.quoted()));
  }
  require_at_most_two(
      trait, "trait",
      "Name the case/control column with `trait`, write NA for subjects in neither class, or set `method` to "
      "qmdr for a measurement");
  if (!label.empty()) return mark_label(trait, label);
  if (const std::optional<std::string> value = known_case(trait)) return mark(trait, *value);
  throw InputError(fmt::format("{}: it is unclear which value marks the cases. Set `case` to one of {}.",
                               trait.column().place(), trait.quoted()));
}

Classes decode_events(const Tally& event, const Config& config) {
  const std::string& label = config.case_label;
  if (event.size() == 0) {
    throw InputError(
        fmt::format("{}: every value is missing. Name another `event`.", event.column().place()));
  }
  if (label.empty()) {
    require_at_most_two(event, "event",
                        "Write 1 for the event, 0 for a censored subject and NA where it is unknown, or set "
                        "`case` to the event among competing ones");
  } else if (event.size() > 2) {
    check_competing_events(event, config);
  }
  if (!label.empty()) return mark_label(event, label);
  if (const std::optional<std::string> value = known_event(event, config)) return mark(event, *value);
  throw InputError(
      fmt::format("{}: it is unclear which of {} marks an event. Set `case` to that value, or name a column "
                  "with 1 for an "
                  "event and 0 for a censored subject in `event`.",
                  event.column().place(), event.quoted()));
}

}  // namespace episweep
