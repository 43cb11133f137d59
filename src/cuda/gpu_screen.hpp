#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "kernels/instruction_set.hpp"

namespace episweep {

enum class GpuScreen { popcount, small_mma, small_wgmma, large_mma, large_wgmma };

struct GpuScreenSpec {
  GpuScreen screen;
  std::string_view name;  // in EPISWEEP_GPU_SCREEN and the log
  kernels::InstructionSet instructions;
  GpuScreen fallback;  // for a device without those instructions
  bool is_for_large_cohorts;
};

inline constexpr std::array<GpuScreenSpec, 5> kGpuScreens = {{
    {GpuScreen::popcount, "popcount", kernels::InstructionSet::scalar, GpuScreen::popcount, false},
    {GpuScreen::small_mma, "small-mma", kernels::InstructionSet::mma, GpuScreen::popcount, false},
    {GpuScreen::small_wgmma, "small-wgmma", kernels::InstructionSet::wgmma, GpuScreen::small_mma, false},
    {GpuScreen::large_mma, "large-mma", kernels::InstructionSet::mma, GpuScreen::popcount, true},
    {GpuScreen::large_wgmma, "large-wgmma", kernels::InstructionSet::wgmma, GpuScreen::large_mma, true},
}};

constexpr const GpuScreenSpec& get_spec(GpuScreen screen) { return kGpuScreens[std::to_underlying(screen)]; }

}  // namespace episweep
