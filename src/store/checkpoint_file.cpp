#include "store/checkpoint_file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "episweep/error.hpp"
#include "store/hasher.hpp"

namespace episweep {
namespace {

constexpr std::string_view kSignature = "episweep-checkpoint";
constexpr int kCheckpointFormat = 1;

std::string heading_of(std::string_view record) {
  return fmt::format("{} {} {}", kSignature, kCheckpointFormat, Hasher().add(record).hex());
}

}  // namespace

std::string checkpoint_bytes(const Checkpoint& checkpoint) {
  const std::string record = encode(checkpoint);
  return heading_of(record) + '\n' + record;
}

Checkpoint read_checkpoint(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string heading;
  std::getline(stream, heading);
  if (!stream.is_open() || stream.bad()) {
    throw InputError(
        fmt::format("Cannot read {}: {}. Check its permissions.", file.string(), std::strerror(errno)));
  }
  std::string signature;
  int format = 0;
  std::istringstream(heading) >> signature >> format;
  if (signature == kSignature && format > kCheckpointFormat) {
    throw InputError(
        fmt::format("{} has format {}, and this release reads format {}. Use the release that wrote it.",
                    file.string(), format, kCheckpointFormat));
  }
  const std::string record(std::istreambuf_iterator<char>(stream), {});
  if (heading != heading_of(record)) {
    throw InputError(fmt::format(
        "{} is damaged: its checksum does not match. Restore a copy, or repeat its run with --force.",
        file.string()));
  }
  try {
    return decode<Checkpoint>(record);
  } catch (const std::exception& error) {
    throw InputError(fmt::format("{} holds what this release cannot use ({}). Use the release that wrote it.",
                                 file.string(), error.what()));
  }
}

}  // namespace episweep
