#pragma once

#include <filesystem>

#include "io/subjects/sheet.hpp"

namespace episweep {

// A sheet with the six columns of a .fam, and no rows yet.
Sheet make_fam_sheet(const std::filesystem::path& path, const Config& config);

// Reads a .fam or .tfam. Further columns, such as GEMMA's traits, are not read.
Sheet read_fam(const std::filesystem::path& path, const Config& config);

}  // namespace episweep
