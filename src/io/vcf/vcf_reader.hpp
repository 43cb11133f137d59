#pragma once

#include <htslib/kstring.h>
#include <htslib/vcf.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace episweep {

// The name of DS in a text record that has GT.
inline constexpr const char* kUnreadDosageKey = "ds";

// Reads the records of a local VCF or BCF file, plain or compressed.
class VcfReader {
 public:
  explicit VcfReader(std::filesystem::path path);

  // False at the end of the file. The record's ID and alleles are unpacked.
  bool next();
  // Makes the record's calls available. Parsing them is most of the cost of a line, so it waits until here.
  void load_samples();
  const bcf_hdr_t* header() const { return header_.get(); }
  bcf1_t* record() const { return record_.get(); }

  const std::vector<std::string>& get_declared_contigs() const { return declared_contigs_; }

  const std::filesystem::path& path() const { return path_; }
  // Of the last line read. A BCF has no lines, and gives 0.
  std::int64_t line() const { return file_->lineno; }
  // For messages: "FILE, line 3", or "FILE, record 3" in a BCF.
  std::string place() const;

 private:
  struct Buffer {
    Buffer() = default;
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { ks_free(&text); }

    kstring_t text{};
  };

  bool is_text() const { return file_->format.format == vcf; }
  void replace_text_header();

  int read_line();
  void normalise_position();
  int read_site();
  bool has_every_sample() const;
  void check_record(bool is_read);

  std::filesystem::path path_;
  std::unique_ptr<htsFile, int (*)(htsFile*)> file_;
  std::unique_ptr<bcf_hdr_t, void (*)(bcf_hdr_t*)> header_;
  std::unique_ptr<bcf1_t, void (*)(bcf1_t*)> record_;
  std::vector<std::string> declared_contigs_;
  Buffer site_;
  std::int64_t records_ = 0;
};

}  // namespace episweep
