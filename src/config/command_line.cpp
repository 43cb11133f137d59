#include "config/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "config/json.hpp"
#include "config/nearest.hpp"
#include "episweep/error.hpp"

namespace episweep {
namespace {

bool takes_many(const Command& command) { return command.operands.ends_with("..."); }

bool takes_design(const Command& command) { return command.operands.ends_with(".json"); }

std::string help_of(const Key& key) {
  Items notes;
  const ItemType type = key.member.type;
  const bool is_plain = type == ItemType::text || type == ItemType::path || type == ItemType::boolean;
  if (!is_plain || !key.shape.text.empty()) notes.push_back(key.expectation());
  if (const Items defaults = key.member.get(); !defaults.empty())
    notes.push_back(fmt::format("default {}", fmt::join(defaults, ",")));
  return notes.empty() ? key.help : fmt::format("{}\n({})", key.help, fmt::join(notes, "; "));
}

void add_command(CLI::App& program, const Command& command, Items& positional) {
  CLI::App& app = *program.add_subcommand(command.name, command.help);
  if (command.keys.empty()) return;
  const bool is_config = command.operands.empty();
  const std::string name = is_config ? "CONFIG.json" : command.operands.substr(0, command.operands.find('.'));
  app.add_option(name, positional,
                 is_config               ? "Keys as a JSON object (--a-b is \"a_b\"); a flag wins"
                 : takes_design(command) ? "Scenarios, methods and any of these keys; a flag wins"
                                         : "The `out` of a run")
      ->type_name("")
      ->expected(1, takes_many(command) ? -1 : 1)
      ->allow_extra_args(takes_many(command));
  for (const Key& key : command.keys) {
    CLI::Option& option = *app.add_option(key.flag(), CLI::callback_t(), help_of(key))->take_all();
    if (key.member.type == ItemType::boolean) {
      // What a bare flag gives, which tells it from an empty value.
      option.expected(0, 1)->default_str("true")->option_text("[true|false]");
    } else {
      option.type_name(fmt::format("{}{}", key.member.type == ItemType::path ? "PATH" : "VALUE",
                                   key.member.is_list ? ",..." : ""));
    }
  }
}

[[noreturn]] void refuse_argument(const std::string& argument, const Command& command) {
  throw InputError(
      fmt::format("Unexpected argument '{}'. Give one {} at most, and join a list's items with commas.",
                  argument, command.operands.empty() ? "configuration file" : command.operands));
}

[[noreturn]] void refuse_flag(const std::string& flag, const Command& command) {
  constexpr auto kPlinkNames = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"pheno-name", "trait"}, {"covar-name", "covariates"}, {"mperm", "permutations"}});
  Items names;
  for (const Key& key : command.keys) {
    if (key.flag() == flag)
      throw InputError(fmt::format("{} comes before the command. Put it after `{}`.", flag, command.name));
    names.push_back(key.flag().substr(2));
  }
  std::string_view name = flag;
  while (name.starts_with('-')) name.remove_prefix(1);
  for (const auto& [plink, ours] : kPlinkNames) {
    if (name == plink) name = ours;
  }
  const std::optional<std::string> meant = nearest(name, names);
  throw InputError(fmt::format("Unknown flag {}. {}`episweep {} --help` lists the flags.", flag,
                               meant ? fmt::format("Did you mean --{}? ", *meant) : "", command.name));
}

void refuse_extras(const CLI::App& program, const Command& command) {
  const std::vector<std::string> extras = program.remaining(/*recurse=*/true);
  if (extras.empty()) return;
  if (command.keys.empty()) {
    throw InputError(fmt::format("`{}` takes no arguments. Remove '{}'.", command.name, extras.front()));
  }
  if (!extras.front().starts_with('-')) refuse_argument(extras.front(), command);
  refuse_flag(extras.front().substr(0, extras.front().find('=')), command);
}

// CLI11 takes `--key=` for a bare `--key`, which turns a switch on or swallows the next argument.
Items with_empty_values(const Items& arguments) {
  Items words;
  for (const std::string& argument : arguments) {
    if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      words.insert(words.end(), {argument.substr(0, argument.size() - 1), ""});
    } else {
      words.push_back(argument);
    }
  }
  return words;
}

Items split_list(const std::string& text, ItemType type) {
  Items items;
  for (const auto& part : std::views::split(text, ',')) {
    std::string& item = items.emplace_back(part.begin(), part.end());
    if (type != ItemType::path) item.erase(0, item.find_first_not_of(' '));
  }
  return items;
}

Settings read_flags(const CLI::App& app, const Command& command, Items& positional) {
  Settings settings;
  for (const Key& key : command.keys) {
    const Items& values = app.get_option(key.flag())->results();
    if (values.empty()) continue;
    if (values.size() > 1) {
      throw InputError(fmt::format("{} is given twice. Give it once; a list takes commas.", key.flag()));
    }
    std::string text = values.front();
    if (text.starts_with("--")) {
      throw InputError(fmt::format("{} has no value. Give {}.", key.flag(), key.expectation()));
    }
    if (key.member.type == ItemType::boolean) {
      // In `--force study.json` the file is not the flag's value.
      const bool is_positional = command.operands.empty()
                                     ? positional.empty() && text.ends_with(".json")
                                     : !text.empty() && !find_choice(text, {"false", "true"});
      if (is_positional) positional.push_back(std::exchange(text, "true"));
    }
    Setting& setting = settings[key.name] = {std::nullopt, key.flag()};
    if (!text.empty()) setting.items = key.member.is_list ? split_list(text, key.member.type) : Items{text};
  }
  return settings;
}

const Command& chosen_command(const CLI::App& program, std::span<const Command> commands) {
  Items names;
  for (const Command& command : commands) {
    if (program.got_subcommand(command.name)) return command;
    names.push_back(command.name);
  }
  const std::vector<std::string> extras = program.remaining();
  throw InputError(
      fmt::format("{}. Start with one of: {}. `episweep --help` describes them.",
                  extras.empty() ? "No command is given" : "Unknown command '" + extras.front() + "'",
                  fmt::join(names, ", ")));
}

}  // namespace

void dispatch(const std::vector<std::string>& arguments, std::span<const Command> commands,
              const std::string& version) {
  CLI::App program("Exhaustive search for gene interactions by multifactor dimensionality reduction",
                   "episweep");
  program.set_version_flag("--version", version);
  program.allow_extras()->require_subcommand(0, 1);
  Items positional;
  for (const Command& command : commands) add_command(program, command, positional);
  try {
    const Items words = with_empty_values(arguments);
    program.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    program.exit(request);
    return;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}. --help shows the usage.", error.what()));
  }

  const Command& command = chosen_command(program, commands);
  refuse_extras(program, command);
  Settings settings = read_flags(*program.get_subcommand(command.name), command, positional);
  if (positional.size() > 1 && !takes_many(command)) refuse_argument(positional[1], command);
  std::string config_file;
  if (!command.operands.empty()) {
    if (positional.empty()) {
      throw InputError(fmt::format("No {} is given. Write `episweep {} {}`.",
                                   takes_design(command) ? "design" : "directory", command.name,
                                   command.operands));
    }
    settings[kOperands].items = positional;
  } else if (!positional.empty()) {
    config_file = positional.front();
  }
  if (!config_file.empty()) settings.merge(read_settings(config_file, command.keys));
  command.action(settings, config_file);
}

}  // namespace episweep
