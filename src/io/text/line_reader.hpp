#pragma once

#include <htslib/bgzf.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace episweep {

// Throws an InputError with the cause that errno holds.
[[noreturn]] void refuse_to_open(const std::filesystem::path& path);

// At the end of a BGZF stream, which may be a pipe: throws an InputError unless the last block was the empty
// one.
void require_end_of_file_block(BGZF& file, const std::filesystem::path& path);

struct Line {
  std::string text;
  std::int64_t number = 0;  // from 1
  bool has_line_end = true;
};

// Reads a plain or gzipped text file, in UTF-8 or UTF-16, whose lines end in LF, CRLF or CR. An .xlsx
// workbook is read as CSV.
class LineReader {
 public:
  explicit LineReader(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  // False at the end of the file.
  bool next(Line& line);

 private:
  bool has_input();
  void adopt_text(std::string_view text);
  std::string decode_utf16();

  std::filesystem::path path_;
  std::unique_ptr<BGZF, int (*)(BGZF*)> file_;
  std::int64_t decompressed_size_ = 0;
  std::vector<char> buffer_;
  std::string_view unread_;
  std::int64_t lines_ = 0;
};

}  // namespace episweep
