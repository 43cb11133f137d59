#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "episweep/config.hpp"
#include "io/text/call.hpp"

namespace episweep {

// `missing_genotypes`, and the negative codes that cannot be a genotype or a level.
std::vector<std::string> list_missing_call_tokens(const Config& config);

// Numbers the distinct calls of a table, so that each spelling is parsed once however many cells have it.
class CallDictionary {
 public:
  using Parser = Call (*)(std::string_view cell);

  CallDictionary(Parser parse, std::span<const std::string> missing_tokens);

  int id_of(std::string_view cell) {
    if (cell.size() >= sizeof(std::uint32_t)) return look_up(cell);
    std::uint32_t spelling = 1;
    for (const unsigned char character : cell) spelling = spelling << 8 | character;
    Recent& recent = recent_[spelling * 0x9E3779B1 >> (32 - kRecentBits)];
    if (recent.spelling != spelling) recent = {spelling, look_up(cell)};
    return recent.id;
  }
  const Call& operator[](int id) const { return calls_[id]; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  // Most cells have up to three characters, which make a number that is quick to look up.
  struct Recent {
    std::uint32_t spelling = 0;
    int id = 0;
  };
  static constexpr int kRecentBits = 12;

  int look_up(std::string_view cell);

  Parser parse_;
  std::set<std::string> missing_;
  std::vector<Call> calls_;
  std::map<std::string, int> id_of_call_;
  std::unordered_map<std::string, int, Hash, std::equal_to<>> id_of_spelling_;
  std::array<Recent, 1 << kRecentBits> recent_{};
};

}  // namespace episweep
