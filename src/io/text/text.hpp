#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "config/letter_case.hpp"

namespace episweep {

std::string upper_case(std::string_view text);

// A finite number, with a decimal point or a decimal comma.
std::optional<double> parse_number(std::string_view text);

// The shortest spelling of a number, so that 1.0 equals 1. Other text is unchanged.
std::string normalise_number(std::string_view text);

inline constexpr double kPlinkMissing = -9;

// Whether the text is empty, NA or the like.
bool is_missing_token(std::string_view text);

// The same, or -9. For columns of labels and calls, where -9 is no measurement.
bool is_missing_value(std::string_view text);

// One spelling for cells that differ only in letter case or in how they write a number.
std::string canonical_value(std::string_view text);

// A column's name in lower case and without punctuation, for comparing it with customary names.
std::string bare_name(std::string_view name);
inline bool is_iid_heading(std::string_view name) { return bare_name(name) == "iid"; }
inline bool is_fid_heading(std::string_view name) { return bare_name(name) == "fid"; }

// The order of levels and folds: numbers by value, then other text by its bytes.
bool value_precedes(std::string_view first, std::string_view second);

// For messages: "FILE, line 3", and "'a', 'b' and others".
std::string place(const std::filesystem::path& file, std::int64_t line);
std::string quote_some(std::span<const std::string> values);

}  // namespace episweep
