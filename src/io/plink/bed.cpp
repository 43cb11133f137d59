#include "io/plink/bed.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>

#include "episweep/error.hpp"
#include "io/text/line_reader.hpp"
#include "io/variants/site.hpp"

namespace episweep {
namespace {

constexpr std::string_view kMagic = "\x6c\x1b\x01";  // the last byte says that a variant's calls are adjacent
constexpr int kCallsPerByte = 4;

constexpr auto kStatesOfByte = [] {
  constexpr std::array<std::uint8_t, 4> kStateOfCall = {2, kNoCall, 1, 0};
  std::array<std::array<std::uint8_t, kCallsPerByte>, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (int call = 0; call < kCallsPerByte; ++call)
      table[byte][call] = kStateOfCall[(byte >> (2 * call)) & 3];
  }
  return table;
}();

}  // namespace

BedReader::BedReader(std::filesystem::path path, int subjects, std::size_t variants)
    : path_(std::move(path)),
      file_(path_, std::ios::binary),
      subjects_(subjects),
      packed_((subjects + kCallsPerByte - 1) / kCallsPerByte) {
  if (!file_) refuse_to_open(path_);
  std::string magic(kMagic.size(), '\0');
  file_.read(magic.data(), std::ssize(magic));
  if (magic != kMagic) {
    throw InputError(fmt::format(
        "{} does not start like a variant-major PLINK .bed. Write it again with plink --make-bed.",
        path_.string()));
  }
  const std::uintmax_t expected = kMagic.size() + variants * packed_.size();
  if (const std::uintmax_t size = std::filesystem::file_size(path_); size != expected) {
    throw InputError(fmt::format(
        "{} has {} bytes, but {} variants and {} subjects need {}. It is {} or belongs to another .bim or "
        ".fam, so copy the three files again.",
        path_.string(), size, variants, subjects, expected, size < expected ? "truncated" : "too long"));
  }
}

void BedReader::read(std::size_t variant, std::vector<std::uint8_t>& states) {
  // Seeking discards the stream's buffer.
  if (variant != next_variant_) file_.seekg(kMagic.size() + variant * packed_.size());
  next_variant_ = variant + 1;
  if (!file_.read(packed_.data(), std::ssize(packed_))) {
    throw InputError(
        fmt::format("Cannot read all of {}. Check that nothing is writing to it.", path_.string()));
  }
  states.resize(packed_.size() * kCallsPerByte);
  std::uint8_t* out = states.data();
  for (const char byte : packed_) {
    std::memcpy(out, kStatesOfByte[static_cast<unsigned char>(byte)].data(), kCallsPerByte);
    out += kCallsPerByte;
  }
  states.resize(subjects_);
}

}  // namespace episweep
