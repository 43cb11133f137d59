#include <cstdint>

#include "config/json.hpp"
#include "config/run_keys.hpp"
#include "episweep/error.hpp"
#include "support/files.hpp"

// A JSON configuration. Anything but an InputError or valid settings is a finding.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace episweep;
  static const test::TempDir directory;
  const std::filesystem::path file =
      directory.write("config.json", {reinterpret_cast<const char*>(data), size});
  try {
    Config unused;
    make_config(read_settings(file, run_keys(unused)));
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
