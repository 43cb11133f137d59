#include "io/text/line_reader.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <htslib/hfile.h>
#include <htslib/hts.h>
#include <iconv.h>

#include <cerrno>
#include <cstring>

#include "episweep/error.hpp"
#include "io/text/text.hpp"
#include "io/text/workbook.hpp"

namespace episweep {
namespace {

constexpr std::size_t kBufferBytes = 1 << 16;
constexpr std::size_t kMaxLineBytes = 128 << 20;
constexpr std::size_t kMaxUtf16Bytes = 256 << 20;
// Deflate reaches about 1,000 only on a repeated byte.
constexpr std::int64_t kMaxCompressionRatio = 500;
constexpr std::int64_t kMaxUncheckedBytes = 32 << 20;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Given a name, htslib would follow URLs, so it gets a descriptor.
BGZF* open_local_text(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) refuse_to_open(path);
  BGZF* const file = bgzf_dopen(descriptor, "r");
  if (file == nullptr) refuse_to_open(path);
  return file;
}

}  // namespace

void require_end_of_file_block(BGZF& file, const std::filesystem::path& path) {
  if (bgzf_compression(&file) != bgzf || file.last_block_eof != 0) return;
  throw InputError(
      fmt::format("{} lacks its end-of-file block, so it is truncated. Copy it again.", path.string()));
}

void refuse_to_open(const std::filesystem::path& path) {
  const char* const cause = std::strerror(errno);
  throw InputError(fmt::format("Cannot open {}: {}. Check the path.", path.string(), cause));
}

LineReader::LineReader(std::filesystem::path path)
    : path_(std::move(path)), file_(open_local_text(path_), bgzf_close), buffer_(kBufferBytes + 1) {
  if (is_workbook(path_)) {
    adopt_text(read_workbook_as_csv(path_));
  } else if (has_input() && (unread_.starts_with("\xFF\xFE") || unread_.starts_with("\xFE\xFF"))) {
    adopt_text(decode_utf16());
  }
  if (unread_.starts_with(kByteOrderMark)) unread_.remove_prefix(kByteOrderMark.size());
}

void LineReader::adopt_text(std::string_view text) {
  file_.reset();
  buffer_.assign_range(text);
  buffer_.push_back('\0');
  unread_ = {buffer_.data(), text.size()};
}

std::string LineReader::decode_utf16() {
  std::string bytes;
  for (; has_input(); unread_ = {}) {
    bytes += unread_;
    if (bytes.size() > kMaxUtf16Bytes) {
      throw InputError(fmt::format("{}: the limit for UTF-16 text is {} MiB. Save it as UTF-8.",
                                   path_.string(), kMaxUtf16Bytes >> 20));
    }
  }
  std::string text(bytes.size() / 2 * 3, '\0');
  char* input = bytes.data();
  char* output = text.data();
  std::size_t input_size = bytes.size();
  std::size_t output_capacity = text.size();
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", "UTF-16"), iconv_close);
  if (iconv(converter.get(), &input, &input_size, &output, &output_capacity) ==
      static_cast<std::size_t>(-1)) {
    throw InputError(
        fmt::format("{}: the UTF-16 text is truncated or invalid at byte {}. Save it again, as UTF-8.",
                    path_.string(), bytes.size() - input_size));
  }
  text.resize(text.size() - output_capacity);
  return text;
}

bool LineReader::has_input() {
  if (!unread_.empty() || !file_) return !unread_.empty();
  const ssize_t count = bgzf_read(file_.get(), buffer_.data(), kBufferBytes);
  if (count < 0)
    throw InputError(
        fmt::format("Cannot read {}. The file is damaged or truncated, so copy it again.", path_.string()));
  if (count == 0) require_end_of_file_block(*file_, path_);
  decompressed_size_ += count;
  if (decompressed_size_ > kMaxUncheckedBytes &&
      decompressed_size_ / kMaxCompressionRatio > htell(file_->fp)) {
    throw InputError(
        fmt::format("{} expands to more than the limit of {} times its size. Decompress it if it is sound.",
                    path_.string(), kMaxCompressionRatio));
  }
  buffer_[count] = '\0';
  unread_ = {buffer_.data(), static_cast<std::size_t>(count)};
  return count > 0;
}

bool LineReader::next(Line& line) {
  if (!has_input()) return false;
  line.text.clear();
  line.number = ++lines_;
  line.has_line_end = false;
  while (has_input()) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the buffer ends in a NUL
    const std::size_t length = std::strcspn(unread_.data(), "\n\r");
    if (line.text.size() + length > kMaxLineBytes) {
      throw InputError(
          fmt::format("{}: the limit for a line is {} MiB. Give so many variants as `bfile` or `vcf`.",
                      place(path_, line.number), kMaxLineBytes >> 20));
    }
    line.text.append(unread_, 0, length);
    unread_.remove_prefix(length);
    if (unread_.empty()) continue;

    const char end = unread_.front();
    if (end == '\0') {
      throw InputError(
          fmt::format("{}: the file holds a NUL byte, so it is binary, or UTF-16 without a byte order mark. "
                      "Save it as UTF-8 text, such as CSV, or name a workbook .xlsx.",
                      place(path_, line.number)));
    }
    line.has_line_end = true;
    unread_.remove_prefix(1);
    if (end == '\r' && has_input() && unread_.front() == '\n') unread_.remove_prefix(1);
    break;
  }
  return true;
}

}  // namespace episweep
