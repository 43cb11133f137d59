// Measures the first GPU's peak rate of 1-bit matrix products, which no tensor-core screen can exceed.

#include <chrono>
#include <cstdio>

#include "cuda/runtime.cuh"
#include "kernels/primitives.cuh"
#include "ptx.cuh"

namespace episweep::kernels {
namespace {

constexpr int kChains = 8;  // independent products hide each other's latency

__global__ void multiply(int rounds, std::uint32_t* out) {
  const std::uint32_t bits = (threadIdx.x + 1) * 0x9e3779b9;
  Fragment sums[kChains] = {};
  for (int round = 0; round < rounds; ++round) {
    unrolled<kChains>([&](int i) {
      sums[i] = mma_and_popcount({bits, ~bits, bits * 3, bits * 5}, {bits * 7, bits + i}, sums[i]);
    });
  }
  unrolled<kChains>([&](int i) { atomicAdd(out, sums[i][0] ^ sums[i][1] ^ sums[i][2] ^ sums[i][3]); });
}

void print_peak() {
  cudaDeviceProp card{};
  gpu::check(cudaGetDeviceProperties(&card, 0), "describe itself");
  if (card.major < 8) {
    std::printf("%s has no 1-bit m16n8k256 product.\n", card.name);
    return;
  }
  gpu::Stream stream(card.multiProcessorCount);
  gpu::Buffer<std::uint32_t> out;
  const gpu::LaunchShape shape = stream.shape_for_warps(1 << 20);
  double seconds = 0;
  int rounds = 1;
  while (seconds < 0.2) {
    rounds *= 2;
    const auto start = std::chrono::steady_clock::now();
    stream.launch("multiply", multiply, shape, rounds, out.reserve(1));
    stream.wait();
    seconds =
        rounds == 2 ? 0 : std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  const double products = static_cast<double>(shape.blocks) * gpu::kWarpsPerBlock * rounds * kChains;
  std::printf("%s: 1-bit mma.sync peak %.4g TOPS, counting an AND and an addition for each pair of bits.\n",
              card.name, products * 2 * 16 * 8 * 256 / seconds / 1e12);
}

}  // namespace
}  // namespace episweep::kernels

int main() try {
  episweep::kernels::print_peak();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
