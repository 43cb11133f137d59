#pragma once

#include <array>
#include <cstdint>

#include "cpu/aligned.hpp"
#include "screen/weights.hpp"

namespace episweep {

// A *unit* is one plane of one *pack* of lanes; a pack is as many as a vector has 32-bit words.
inline constexpr int kUnitsPerRow = 32;

// Counting yields four units at a time, one from each byte of the words, so those are kept adjacent.
constexpr int bit_of_unit(int unit) { return 8 * (unit % 4) + unit / 4; }

// The genotypes with subjects as rows. A *panel* covers consecutive positions with one SIMD vector per
// subject, in which each unit has one bit of every word. A row of zeros follows, to pad lists of subjects.
class Panels {
 public:
  Panels(const Problem& problem, const ScreenWeights& weights, int pack_lanes);

  int pack_lanes() const { return pack_lanes_; }
  int planes() const { return planes_; }
  int lanes() const { return kUnitsPerRow / planes_ * pack_lanes_; }
  const std::uint32_t* rows(int panel) const { return &words_[panel * panel_words_]; }

  // By position, padded to whole panels: the scale of the subjects in plane `first` (1 or 2) and later ones,
  // or kUnscreened.
  const std::int32_t* scale_from_plane(int first) const { return scale_from_plane_[first - 1].data(); }

 private:
  void weigh_plane(const Variable& variable, int level, const ScreenWeights& weights, int position,
                   int plane);
  void fill(const Problem& problem, const ScreenWeights& weights, int panel);

  int pack_lanes_;
  int planes_;
  std::size_t panel_words_;
  AlignedVector<std::uint32_t> words_;
  std::array<std::vector<std::int32_t>, 2> scale_from_plane_;
};

}  // namespace episweep
