#include "backends/emulated_platforms.hpp"

namespace episweep::test {

std::vector<Platform> platforms() { return {emulated("turing", GpuScreen::popcount, {emulator::kTuring})}; }

}  // namespace episweep::test
