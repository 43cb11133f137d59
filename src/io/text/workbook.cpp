#include "io/text/workbook.hpp"

// clang-format off
#include <cstdint>  // orcus 0.17 uses it without including it
// clang-format on
#include <fmt/format.h>
#include <minizip/unzip.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <ixion/model_context.hpp>
#include <memory>
#include <orcus/orcus_xlsx.hpp>
#include <orcus/spreadsheet/document.hpp>
#include <orcus/spreadsheet/factory.hpp>

#include <orcus/spreadsheet/sheet.hpp>
#include <sstream>

#include "episweep/error.hpp"
#include "io/text/line_reader.hpp"
#include "io/text/text.hpp"

namespace episweep {
namespace {

constexpr std::uint64_t kMaxUnzippedBytes = 256 << 20;
constexpr std::int64_t kMaxWorksheetCellCount = 20'000'000;
constexpr orcus::spreadsheet::range_size_t kExcelSheetSize = {.rows = 1 << 20, .columns = 1 << 14};

// orcus allocates the size that the archive declares for each part.
void check_unzipped_size(const std::filesystem::path& path) {
  const std::unique_ptr<void, int (*)(unzFile)> archive(unzOpen64(path.c_str()), unzClose);
  if (!archive) throw std::runtime_error("it is not a complete ZIP archive");
  std::uint64_t byte_count = 0;
  for (int status = unzGoToFirstFile(archive.get()); status == UNZ_OK;
       status = unzGoToNextFile(archive.get())) {
    unz_file_info64 part{};
    unzGetCurrentFileInfo64(archive.get(), &part, nullptr, 0, nullptr, 0, nullptr, 0);
    byte_count += std::min<std::uint64_t>(part.uncompressed_size, kMaxUnzippedBytes + 1);
  }
  if (byte_count > kMaxUnzippedBytes)
    throw std::runtime_error(
        fmt::format("it unzips to more than the limit of {} MiB", kMaxUnzippedBytes >> 20));
}

std::string convert_first_worksheet(const std::filesystem::path& path) {
  check_unzipped_size(path);
  orcus::spreadsheet::document document(kExcelSheetSize);
  orcus::spreadsheet::import_factory factory(document);
  orcus::orcus_xlsx(&factory).read_file(path.string());
  const orcus::spreadsheet::sheet* const sheet = document.get_sheet(0);
  // orcus 0.17 skips inline strings, so a workbook with only those would lose its header and IDs.
  if (sheet == nullptr || !sheet->get_data_range().valid() ||
      document.get_model_context().get_string_count() == 0)
    throw std::runtime_error(
        "its first worksheet is empty, or has its text in inline strings, as openpyxl writes it");
  const ixion::abs_address_t last = sheet->get_data_range().last;
  if (std::int64_t{last.row + 1} * (last.column + 1) > kMaxWorksheetCellCount)
    throw std::runtime_error(
        fmt::format("its first worksheet spans more than the limit of {} cells", kMaxWorksheetCellCount));
  if (document.get_sheet_count() > 1) {
    spdlog::warn("{} has {} worksheets, and only the first, '{}', is read", path.string(),
                 document.get_sheet_count(), document.get_sheet_name(0));
  }
  std::ostringstream csv;
  sheet->dump_csv(csv);
  csv << '\n';
  return std::move(csv).str();
}

}  // namespace

bool is_workbook(const std::filesystem::path& path) {
  return lower_case(path.extension().string()) == ".xlsx";
}

std::string read_workbook_as_csv(const std::filesystem::path& path) {
  if (access(path.c_str(), R_OK) != 0) refuse_to_open(path);
  try {
    return convert_first_worksheet(path);
  } catch (const std::exception& error) {
    throw InputError(
        fmt::format("Cannot read the workbook {}: {}. Save it as CSV.", path.string(), error.what()));
  }
}

}  // namespace episweep
