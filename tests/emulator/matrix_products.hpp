#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

// The 1-bit matrix instructions, by the PTX manual's fragment layouts and matrix descriptors.
namespace episweep::emulator {

using Fragment = std::array<std::uint32_t, 4>;

Fragment mma_and_popcount(const Fragment& a, const std::array<std::uint32_t, 2>& b, const Fragment& c);
Fragment load_matrices(std::uint32_t address);

// A wgmma reads shared memory and writes `d` only when the thread waits for its group.
void start_wgmma(std::span<Fragment> d, const Fragment& a, std::uint64_t b, bool accumulate);
void start_wgmma(std::span<Fragment> d, std::uint64_t a, std::uint64_t b, bool accumulate);
void commit_wgmma();
void wait_for_wgmma(std::size_t pending_group_count);

}  // namespace episweep::emulator
