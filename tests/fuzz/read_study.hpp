#pragma once

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "cohort/folds.hpp"
#include "cohort/prepare.hpp"
#include "episweep/error.hpp"
#include "io/read_cohort.hpp"
#include "support/files.hpp"

namespace episweep::test {

// A fuzzer's input: bytes that choose settings, and then files with a form feed after each.
class FuzzInput {
 public:
  FuzzInput(const std::uint8_t* data, std::size_t size)
      : unread_(reinterpret_cast<const char*>(data), size) {}

  // Takes a byte, such as the digit 0 or 1.
  int choice(int options) {
    const auto byte = static_cast<unsigned char>(unread_.empty() ? '0' : unread_.front());
    unread_.remove_prefix(std::min<std::size_t>(1, unread_.size()));
    return byte % options;
  }

  // Writes the next file. An empty one is not given.
  std::filesystem::path file(std::string_view name) {
    static const TempDir directory;
    const std::string_view content = unread_.substr(0, unread_.find('\f'));
    unread_.remove_prefix(std::min(content.size() + 1, unread_.size()));
    const std::filesystem::path path = directory.write(name, content);
    return content.empty() ? std::filesystem::path() : path;
  }

 private:
  std::string_view unread_;
};

// Anything but an InputError or a consistent cohort is a finding.
inline void read_study(const Config& config) {
  spdlog::set_level(spdlog::level::off);
  try {
    Cohort cohort = read_cohort(config);
    prepare(cohort, config);
    assign_folds(cohort, config);
    const auto is_sound = [&](const Variable& variable) {
      return variable.subjects() == std::ssize(cohort.ids) && variable.levels() >= 2;
    };
    if (cohort.subjects() != std::ssize(cohort.ids) || !std::ranges::all_of(cohort.variables, is_sound))
      std::abort();
  } catch (const InputError&) {
    return;
  }
}

}  // namespace episweep::test
