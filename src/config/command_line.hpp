#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "config/key.hpp"

namespace episweep {

inline constexpr const char* kOperands = "(operands)";

// `episweep NAME [CONFIG.json] [--key value ...]`
struct Command {
  std::string name;
  std::string help;
  Keys keys;  // bound to the defaults, which the help shows
  // `config_file` is empty if there is none.
  std::function<void(const Settings& settings, const std::filesystem::path& config_file)> action;
  // Names a required argument that stands in place of CONFIG.json; with "..." it may be repeated. The action
  // finds it among the settings, under kOperands.
  std::string operands = {};
};

// Prints the help or the version, or calls the named command with its file's settings under its flags'.
// `arguments` leave out the program's name. Throws an InputError for wrong usage.
void dispatch(const std::vector<std::string>& arguments, std::span<const Command> commands,
              const std::string& version = {});

}  // namespace episweep
