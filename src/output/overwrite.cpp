#include "output/overwrite.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "episweep/error.hpp"
#include "output/staged_file.hpp"

namespace episweep {

namespace fs = std::filesystem;

void check_overwrite(const fs::path& output, std::span<const fs::path> inputs, bool may_replace) {
  for (const fs::path& input : inputs) StagedFile::refuse_to_replace(input, output);
  std::error_code ignored;  // creating the file reports an unreachable path
  if (fs::is_directory(output, ignored))
    throw_cannot_create(output, std::make_error_code(std::errc::is_a_directory));
  if (!may_replace && fs::exists(output, ignored)) {
    throw InputError(
        fmt::format("{} exists already. Choose another `out`, or replace it with --force.", output.string()));
  }
}

void back_up_file(const fs::path& file) {
  if (!fs::exists(file)) return;
  std::string backup = file.string() + ".replaced";
  for (int number = 2; fs::exists(backup); ++number)
    backup = fmt::format("{}.replaced.{}", file.string(), number);
  fs::rename(file, backup);
  spdlog::warn("The earlier {} is kept as {}", file.filename().string(), backup);
}

}  // namespace episweep
