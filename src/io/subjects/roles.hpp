#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "episweep/config.hpp"
#include "io/text/header.hpp"

namespace episweep {

// The columns of a .fam, with which a .raw starts too.
inline constexpr std::array<std::string_view, 6> kFamColumns = {"FID", "IID", "PAT",
                                                                "MAT", "SEX", "PHENOTYPE"};
inline constexpr int kFamSex = 4;
inline constexpr int kFamTrait = 5;

bool starts_like_a_fam(const Header& header);

// A column that a setting names.
struct Role {
  std::string column;
  std::string_view key;
};

std::vector<Role> roles_of(const Config& config);
inline bool lacks_trait(const Config& config) { return config.trait.empty() && config.time.empty(); }

// SEX and the other columns by which a .psam describes a subject. They are never a trait by default.
bool is_pedigree_heading(std::string_view name);

// Such as rs123, SNP_4 and 1:5020.
bool is_named_like_a_variant(std::string_view name);

// Such as centre, batch_id and StudySite, whose numbers are labels.
bool is_named_like_a_category(std::string_view name);
bool is_named_like_sex(std::string_view name);

bool is_named_like_a_trait(std::string_view name);
// The one of `columns` that is. Refuses several.
std::optional<int> find_named_like_a_trait(const Header& header, std::span<const int> columns);

// If the last of `columns` is numbered like most of them, as rs9 is beside rs1, the first one that is not.
std::optional<int> find_rival_of_last(const Header& header, std::span<const int> columns);

[[noreturn]] void refuse_unclear_trait(const Header& header, int first, int second);

}  // namespace episweep
