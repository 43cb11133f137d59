#pragma once

#include <filesystem>
#include <string>

namespace episweep {

bool is_workbook(const std::filesystem::path& path);

// The first worksheet of an .xlsx file as CSV. docs/input.md states the size limits.
std::string read_workbook_as_csv(const std::filesystem::path& path);

}  // namespace episweep
