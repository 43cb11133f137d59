#pragma once

#include <filesystem>
#include <string>

#include "store/records.hpp"

namespace episweep {

// A line with the format's version and a checksum, then the record.
std::string checkpoint_bytes(const Checkpoint& checkpoint);

// Throws an InputError if the file cannot be read, is damaged or has a later format.
Checkpoint read_checkpoint(const std::filesystem::path& file);

}  // namespace episweep
