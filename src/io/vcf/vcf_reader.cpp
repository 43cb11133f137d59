#include "io/vcf/vcf_reader.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <htslib/bgzf.h>
#include <htslib/hfile.h>

#include <algorithm>
#include <utility>

#include "cohort/variable.hpp"
#include "episweep/error.hpp"
#include "io/text/line_reader.hpp"
#include "io/text/text.hpp"
#include "io/variants/site.hpp"

namespace episweep {
namespace {

// Given a name, htslib would follow URLs, and a redirect inside a file. So it gets a descriptor, and only
// once the content has proved to be VCF or BCF.
htsFile* open_local(const std::filesystem::path& path) {
  hts_set_log_level(HTS_LOG_ERROR);  // its errors give causes; its warnings are about fields that go unread
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) refuse_to_open(path);
  hFILE* const stream = hdopen(descriptor, "r");
  if (stream == nullptr) throw std::bad_alloc();

  htsFormat format{};
  if (hts_detect_format(stream, &format) == 0 && format.category == variant_data) {
    if (htsFile* const file = hts_hopen(stream, fmt::format("/dev/fd/{}", descriptor).c_str(), "r"))
      return file;
  }
  hclose_abruptly(stream);
  throw InputError(fmt::format(
      "{} is not a VCF or BCF file. Give one that starts with ##fileformat=VCF, plain or gzipped.",
      path.string()));
}

bool is_faulty(const bcf1_t& record) {
  // The specification only recommends that the header declare contigs and fields.
  constexpr int kHarmless = BCF_ERR_CTG_UNDEF | BCF_ERR_TAG_UNDEF;
  return (record.errcode & ~kHarmless) != 0;
}

}  // namespace

VcfReader::VcfReader(std::filesystem::path path)
    : path_(std::move(path)),
      file_(open_local(path_), hts_close),
      header_(bcf_hdr_read(file_.get()), bcf_hdr_destroy),
      record_(bcf_init(), bcf_destroy) {
  if (!header_) {
    throw InputError(fmt::format(
        "{}: the header is not valid. End it with a tab-separated #CHROM line in which no sample ID repeats.",
        path_.string()));
  }
  if (hts_check_EOF(file_.get()) == 0) {
    throw InputError(
        fmt::format("{} lacks its end-of-file block, so it is truncated. Copy it again.", path_.string()));
  }
  if (bcf_hdr_nsamples(header_) == 0) {
    throw InputError(fmt::format(
        "{} has no samples, and so no genotypes. Give a file with a column per sample.", path_.string()));
  }
  for (int id = 0; id < header_->n[BCF_DT_CTG]; ++id) {
    if (const char* const name = bcf_hdr_id2name(header(), id)) declared_contigs_.emplace_back(name);
  }
  if (is_text()) replace_text_header();
}

// htslib refuses a value that does not fit its field's declared type, and keeps undeclared fields as text. So
// only the fields that are read as numbers stay declared.
void VcfReader::replace_text_header() {
  decltype(header_) header(bcf_hdr_init("w"), bcf_hdr_destroy);
  bool is_built =
      header &&
      bcf_hdr_append(header.get(), R"(##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">)") == 0 &&
      bcf_hdr_append(header.get(), R"(##FORMAT=<ID=DS,Number=A,Type=Float,Description="Dosage">)") == 0;
  for (const char* const sample : std::span(header_->samples, bcf_hdr_nsamples(header_)))
    is_built = is_built && bcf_hdr_add_sample(header.get(), sample) == 0;
  if (!is_built || bcf_hdr_sync(header.get()) != 0) throw std::bad_alloc();
  header_ = std::move(header);
}

// Returns what hts_getline does. Refuses a plain file that ends inside a genotype, as 0 would pass for a
// haploid call.
int VcfReader::read_line() {
  constexpr std::size_t kDiploidCallSize = 3;
  const bool is_plain = file_->format.compression == no_compression;
  const off_t start = is_plain ? htell(file_->fp.hfile) : 0;
  const int status = hts_getline(file_.get(), '\n', &file_->line);
  if (status <= 0 || !is_plain || std::cmp_greater(htell(file_->fp.hfile) - start, file_->line.l))
    return status;
  const std::string_view text(file_->line.s, file_->line.l);
  if (text.size() - (text.rfind('\t') + 1) >= kDiploidCallSize) return status;
  throw InputError(
      fmt::format("{}: the file seems truncated inside its last call. Copy it again, or add a final line end "
                  "if it is complete.",
                  place()));
}

// htslib reads a position up to its first character that is no digit.
void VcfReader::normalise_position() {
  kstring_t& line = file_->line;
  const std::string_view text(line.s, line.l);
  const std::size_t begin = text.find('\t') + 1;
  const std::size_t end = text.find('\t', begin);
  if (end > begin && text.find_first_not_of("0123456789", begin) == end) return;
  const std::string normalised =
      fmt::format("{}{}{}", text.substr(0, begin),
                  parse_position(text.substr(begin, end - begin), [&] { return place(); }), text.substr(end));
  if (kputsn(normalised.data(), normalised.size(), ks_clear(&line)) < 0) throw std::bad_alloc();
}

std::string VcfReader::place() const {
  return file_->format.format == bcf ? fmt::format("{}, record {}", path_.string(), records_)
                                     : episweep::place(path_, line());
}

bool VcfReader::next() {
  ++records_;
  const int status = is_text() ? read_site() : bcf_read(file_.get(), header(), record());
  if (status == -1 && !is_faulty(*record_)) {
    if (file_->format.compression == bgzf) require_end_of_file_block(*file_->fp.bgzf, path_);
    return false;
  }
  check_record(status >= 0 && (is_text() || has_every_sample()));
  return true;
}

void VcfReader::load_samples() {
  if (!is_text()) return;
  // Beside GT the dosages are not read, so they take an undeclared name and stay text.
  const std::string_view text(file_->line.s, file_->line.l);
  if (const std::size_t format = text.find("\tGT:"); format != std::string_view::npos) {
    const std::string_view keys = text.substr(format, text.find('\t', format + 1) - format);
    const std::size_t dosage = keys.ends_with(":DS") ? keys.size() - 3 : keys.find(":DS:");
    if (dosage != std::string_view::npos)
      std::ranges::copy(std::string_view(kUnreadDosageKey), file_->line.s + format + dosage + 1);
  }
  check_record(vcf_parse(&file_->line, header_.get(), record()) == 0 && has_every_sample());
}

// Parses a line's columns up to ALT, and only counts the others. Returns what bcf_read would.
int VcfReader::read_site() {
  constexpr int kDamaged = -2;
  constexpr int kSiteColumns = 5;
  constexpr int kColumnsBeforeSamples = 9;
  kstring_t& line = file_->line;
  do {
    if (const int status = read_line(); status < 0) return status;
  } while (line.l == 0);
  const int columns = 1 + count_equal({reinterpret_cast<const std::uint8_t*>(line.s), line.l}, '\t');
  if (columns < kColumnsBeforeSamples + bcf_hdr_nsamples(header_)) return kDamaged;

  normalise_position();
  const std::string_view text(line.s, line.l);
  std::size_t length = 0;
  for (int column = 0; column < kSiteColumns; ++column) length = text.find('\t', length) + 1;
  kstring_t* const site = ks_clear(&site_.text);
  if (kputsn(line.s, length, site) < 0 || kputs(".\t.\t.", site) < 0) throw std::bad_alloc();
  return vcf_parse(site, header_.get(), record()) == 0 ? 0 : kDamaged;
}

bool VcfReader::has_every_sample() const {
  return std::cmp_equal(+record_->n_sample, bcf_hdr_nsamples(header_));
}

void VcfReader::check_record(bool is_read) {
  if (is_read && !is_faulty(*record_) && record_->n_allele > 0 && bcf_unpack(record(), BCF_UN_STR) == 0)
    return;
  throw InputError(
      fmt::format("{}: the record is damaged, or lacks a column for one of the {} samples. Correct it, or "
                  "copy the file again.",
                  place(), bcf_hdr_nsamples(header_)));
}

}  // namespace episweep
