#include "store/records.hpp"

#include "config/json.hpp"
#include "config/run_keys.hpp"
#include "episweep/error.hpp"
#include "store/packed.hpp"

using Json = nlohmann::json;

template <typename Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
  static void to_json(Json& json, const std::optional<Value>& value) {
    if (value) json = *value;
  }
  static void from_json(const Json& json, std::optional<Value>& value) {
    if (!json.is_null()) value = json.get<Value>();
  }
};

template <>
struct nlohmann::adl_serializer<episweep::Leaderboard> {
  using Leaderboard = episweep::Leaderboard;

  static void to_json(Json& json, const Leaderboard& leaderboard) {
    std::vector<double> scores;
    std::vector<std::int32_t> variables;
    const auto add = [&](const Leaderboard::Entry& entry) {
      scores.push_back(entry.score);
      variables.push_back(entry.combination.order);
      variables.insert(variables.end(), entry.combination.begin(), entry.combination.end());
    };
    std::ranges::for_each(leaderboard.winners(), add);
    std::ranges::for_each(leaderboard.top(), add);
    json = {{"splits", leaderboard.winners().size()},
            {"capacity", leaderboard.capacity()},
            {"scores", episweep::packed(scores)},
            {"variables", episweep::packed(variables)}};
  }

  static Leaderboard from_json(const Json& json) {
    const int splits = json.at("splits");
    Leaderboard leaderboard(splits, json.at("capacity"));
    const auto variables = episweep::unpacked<std::int32_t>(json.at("variables"));
    std::size_t next = 0;
    for (int split = 0; const double score : episweep::unpacked<double>(json.at("scores"))) {
      Leaderboard::Entry entry{score, {}};
      entry.combination.order = variables.at(next++);
      for (int i = 0; i < entry.combination.order; ++i)
        entry.combination.variables.at(i) = variables.at(next++);
      if (split < splits) {
        leaderboard.offer_as_winner(split++, entry);
      } else {
        leaderboard.offer_for_top(entry);
      }
    }
    return leaderboard;
  }
};

template <>
struct nlohmann::adl_serializer<episweep::SweepState> {
  static void to_json(Json& json, const episweep::SweepState& sweep) {
    json = {
        {"steps_done", sweep.steps_done}, {"finished", sweep.finished}, {"leaderboard", sweep.leaderboard}};
  }
  static episweep::SweepState from_json(const Json& json) {
    return {json.at("steps_done"), json.at("finished"), json.at("leaderboard").get<episweep::Leaderboard>()};
  }
};

namespace episweep {

// nlohmann/json finds these by argument-dependent lookup, which does not see into an unnamed namespace.
static void to_json(Json& json, JobIdentity identity) {
  // `merge` reads the inputs again, from any working directory.
  transform_paths(identity.config, [](const auto& path) { return std::filesystem::absolute(path); });
  json = {{"config", Json(keys_as_json(run_keys(identity.config)))}, {"inputs", identity.inputs}};
}

// A key that an earlier release did not have gets the default of that release.
static void from_json(const Json& json, JobIdentity& identity) {
  identity.config =
      make_config(stored_settings(nlohmann::ordered_json(json.at("config")), run_keys(identity.config)));
  json.at("inputs").get_to(identity.inputs);
}

static void to_json(Json& json, const RiskScores& risk) {
  std::vector<std::int32_t> subjects;
  std::vector<std::uint8_t> ends_tie;
  for (const TimeStep& step : risk.latest_first) {
    subjects.push_back(step.subject);
    ends_tie.push_back(step.ends_tie ? 1 : 0);
  }
  json = {{"rule", risk.rule},
          {"score", risk.score},
          {"positive", packed(risk.positive)},
          {"values", packed(risk.values)},
          {"squares", packed(risk.squares)},
          {"square_unit", risk.square_unit},
          {"tolerance", risk.tolerance},
          {"latest_first", packed(subjects)},
          {"ends_tie", packed(ends_tie)}};
}

static void from_json(const Json& json, RiskScores& risk) {
  risk = {json.at("rule"),
          json.at("score"),
          unpacked<std::uint8_t>(json.at("positive")),
          unpacked<std::int64_t>(json.at("values")),
          unpacked<std::int64_t>(json.at("squares")),
          json.at("square_unit"),
          json.at("tolerance"),
          {}};
  const auto ends_tie = unpacked<std::uint8_t>(json.at("ends_tie"));
  for (const std::int32_t subject : unpacked<std::int32_t>(json.at("latest_first"))) {
    risk.latest_first.push_back({subject, ends_tie.at(risk.latest_first.size()) != 0});
  }
}

static void to_json(Json& json, const std::vector<Tile>& tiles) { json = packed(tiles); }
static void from_json(const Json& json, std::vector<Tile>& tiles) { tiles = unpacked<Tile>(json); }

// Members are stored under their own names, so renaming one changes the format.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Coefficient, name, estimate, standard_error)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NullModel, family, coefficients, dropped, scale, log_likelihood,
                                   iterations)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RiskModel, scores, null_model)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PermutationOutcome, cv_test, best_train)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobState, sweeps, outcomes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Checkpoint, identity, risk, state, finished)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Appetite, combinations, threads, whole_permutations)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Task, id, search, order_index, tiles, cutoffs, whole_permutations)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TaskResult, id, leaderboard, outcomes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkRequest, appetite, result)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RankFailure, message, is_bad_input)

static void to_json(Json& json, const RankMessage& message) {
  std::visit([&](const auto& content) { json = content; }, message);
}

static void from_json(const Json& json, RankMessage& message) {
  if (json.contains("inputs")) {
    message = json.get<JobIdentity>();
  } else if (json.contains("appetite")) {
    message = json.get<WorkRequest>();
  } else {
    message = json.get<RankFailure>();
  }
}

template <typename Record>
std::string encode(const Record& record) {
  std::string bytes;
  Json::to_cbor(Json(record), bytes);
  return bytes;
}

template <typename Record>
Record decode(std::string_view bytes) {
  return Json::from_cbor(bytes).get<Record>();
}

template std::string encode(const Checkpoint&);
template std::string encode(const RiskModel&);
template std::string encode(const Task&);
template std::string encode(const RankMessage&);
template Checkpoint decode(std::string_view);
template RiskModel decode(std::string_view);
template Task decode(std::string_view);
template RankMessage decode(std::string_view);

std::optional<JobIdentity> identity_in_results(std::istream& text) {
  try {
    return Json::parse(text).get<JobIdentity>();
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace episweep
