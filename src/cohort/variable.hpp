#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace episweep {

int count_equal(std::span<const std::uint8_t> states, std::uint8_t state);

// One searched column: a variant or an environmental factor.
//
// Each subject is in one *state*: the index of its level or, for a missing call, `levels()`. States are
// stored as binary numbers across bit planes, so a variant takes two bits per subject.
class Variable {
 public:
  enum class Kind { variant, factor };

  // `states[i] >= level_names.size()` is a missing call. Levels that no subject has are dropped.
  Variable(std::string name, std::vector<std::string> level_names, std::span<const std::uint8_t> states,
           Kind kind = Kind::variant);

  const std::string& name() const { return name_; }
  void rename(std::string name) { name_ = std::move(name); }
  Kind kind() const { return kind_; }
  const std::vector<std::string>& level_names() const { return level_names_; }
  int subjects() const { return subjects_; }
  int levels() const { return static_cast<int>(level_names_.size()); }
  int states() const { return static_cast<int>(counts_.size()); }
  int count(int state) const { return counts_[state]; }
  int missing() const { return states() > levels() ? counts_.back() : 0; }
  // The first in input order on a tie. Needs at least one level.
  int commonest_level() const;

  // Writes each subject's state; `out` holds `subjects()` entries.
  void unpack(std::span<std::uint8_t> out) const;
  std::vector<std::uint8_t> unpacked() const;

  int words() const { return (subjects_ + 63) / 64; }
  int planes() const { return std::bit_width(static_cast<unsigned>(states() - 1)); }
  // `planes()` runs of `words()`, lowest bit first. Subject i is bit i % 64 of word i / 64.
  std::span<const std::uint64_t> bits() const { return bits_; }
  // Sets the bits of the subjects in `state`; `out` holds `words()` entries.
  void select(int state, std::span<std::uint64_t> out) const;

  // Calls `visit(subject)` for the subjects in `state`, ascending. `levels()` gives the untyped ones, if any.
  template <typename Visit>
  void for_each_in(int state, Visit visit) const {
    if (state >= states()) return;
    std::vector<std::uint64_t> selected(words());
    select(state, selected);
    for (int first = 0; std::uint64_t bits : selected) {
      for (; bits != 0; bits &= bits - 1) visit(first + std::countr_zero(bits));
      first += 64;
    }
  }

  bool operator==(const Variable&) const = default;

 private:
  void pack(std::span<const std::uint8_t> states);

  std::string name_;
  std::vector<std::string> level_names_;
  std::vector<int> counts_;
  std::vector<std::uint64_t> bits_;
  int subjects_;
  Kind kind_;
};

}  // namespace episweep
