#include "io/text/table_layout.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "config/input_keys.hpp"
#include "episweep/error.hpp"
#include "io/text/call.hpp"
#include "io/text/cell_splitter.hpp"
#include "io/text/text.hpp"
#include "io/text/workbook.hpp"

namespace episweep {
namespace {

constexpr int kSampleLines = 41;

bool has_content(const Line& line) { return line.text.find_first_not_of(" \t,;\"") != std::string::npos; }

bool ends_inside_quotes(const Line& line) {
  return line.text.contains('"') &&
         std::ranges::any_of(std::array{'\t', ';', ',', kBlanks}, [&](char separator) {
           return CellSplitter(separator).split(line.text) == CellSplitter::Outcome::open_quote;
         });
}

// A row with quoted line breaks becomes one Line. RowReader reports a quote that is never closed.
std::deque<Line> read_sample(LineReader& reader) {
  std::deque<Line> lines;
  for (Line line; lines.size() < kSampleLines && reader.next(line);) {
    if (!has_content(line)) continue;
    std::vector<Line> parts = {line};
    bool is_open = ends_inside_quotes(line);
    while (is_open && parts.size() < kMaxLinesPerRow && reader.next(line)) {
      parts.push_back(line);
      is_open = std::ranges::count(line.text, '"') % 2 == 0;
    }
    if (is_open) {
      lines.append_range(parts);
      continue;
    }
    Line& row = lines.emplace_back(std::move(parts.front()));
    for (const Line& part : parts | std::views::drop(1)) row.text.append(1, '\n').append(part.text);
    row.has_line_end = line.has_line_end;
  }
  return lines;
}

StringList split(const Line& line, char separator) {
  CellSplitter splitter(separator);
  splitter.split(line.text);
  return splitter.cells();
}

template <typename Predicate>
std::size_t count_cells(const StringList& cells, Predicate counts) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) count += counts(cells[i]) ? 1 : 0;
  return count;
}

// The median over the later lines, which neither titles nor the odd broken row can move.
std::size_t typical_width(const std::deque<Line>& lines, char separator) {
  // Rows that hold an ID and a blank value still have two columns, if any line fills both.
  const bool separates =
      std::ranges::any_of(lines, [&](const Line& line) { return split(line, separator).used() > 1; });
  if (!separates) return 1;
  std::vector<std::size_t> widths;
  for (std::size_t i = lines.size() / 2; i < lines.size(); ++i) {
    const StringList cells = split(lines[i], separator);
    widths.push_back(std::max(cells.used(), std::min<std::size_t>(cells.size(), 2)));
  }
  std::ranges::sort(widths);
  return widths[widths.size() / 2];
}

bool has_only_decimal_commas(const Line& line) {
  const StringList words = split(line, kBlanks);
  return words.size() > 1 && count_cells(words, [](std::string_view word) {
                               return word.ends_with(',') || (word.contains(',') && !parse_number(word));
                             }) == 0;
}

char detect_separator(const std::deque<Line>& lines) {
  for (const char separator : {'\t', ';'}) {
    if (typical_width(lines, separator) > 1) return separator;
  }
  return typical_width(lines, ',') > 1 && !has_only_decimal_commas(lines.back()) ? ',' : kBlanks;
}

bool spans_the_table(const StringList& cells, std::size_t width, char separator) {
  // Between blanks no cell is empty, so a longer line is a sentence.
  if (cells.used() + 1 < width || (separator == kBlanks && cells.used() > width)) return false;
  return width == 2 || 2 * count_cells(cells, [](std::string_view cell) { return !cell.empty(); }) > width;
}

// Stricter than reading a call, since names such as LDL (mg/dL) and ACE I/D have a slash too.
bool looks_like_a_genotype(std::string_view cell) {
  const Call call = parse_genotype(cell);
  if (call.kind == Call::Kind::number) return call.is_allele_count();
  if (call.kind == Call::Kind::named_alleles)
    return call.text.find_first_of(" _(0123456789") == std::string::npos;
  return !cell.empty() && call.kind != Call::Kind::word;
}

// Names such as TC and AD spell genotypes, but unlike a subject's they are not written like the cells below.
bool holds_genotypes(const std::deque<Line>::const_iterator& line,
                     const std::deque<Line>::const_iterator& end, char separator) {
  const StringList cells = split(*line, separator);
  if (2 * count_cells(cells, looks_like_a_genotype) <= cells.used()) return false;
  std::vector<StringList> below;
  for (auto later = line + 1; later != end; ++later) below.push_back(split(*later, separator));
  std::size_t genotypes = 0;
  for (std::size_t i = 0; i < cells.used(); ++i) {
    const Call::Kind kind = parse_genotype(cells[i]).kind;
    const auto is_alike = [&](const StringList& row) {
      return i < row.size() && parse_genotype(row[i]).kind == kind;
    };
    if (looks_like_a_genotype(cells[i]) &&
        (kind == Call::Kind::missing || std::ranges::any_of(below, is_alike)))
      ++genotypes;
  }
  return 2 * genotypes > cells.used();
}

// As where a subject's FID is its IID.
bool starts_with_one_id_twice(const StringList& cells) {
  return cells.used() > 1 && !cells[0].empty() && cells[0] == cells[1];
}

bool holds_values(const StringList& cells) {
  return count_cells(cells, [](std::string_view cell) {
           return !cell.empty() && parse_genotype(cell).kind != Call::Kind::word;
         }) > 0;
}

std::deque<Line>::const_iterator find_header(const std::deque<Line>& lines, std::size_t width,
                                             char separator) {
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const StringList cells = split(*line, separator);
    if (!spans_the_table(cells, width, separator)) continue;
    // One cell short, a line is the header of a table with row names only if subjects follow it.
    if (cells.used() >= width || line + 1 == lines.end() || holds_values(split(line[1], separator)))
      return line;
  }
  return lines.end();
}

// As for s1 and s25.
bool differ_only_in_digits(std::string first, std::string second) {
  const auto is_digit = [](char character) { return character >= '0' && character <= '9'; };
  return std::erase_if(first, is_digit) > 0 && std::erase_if(second, is_digit) > 0 && first == second;
}

// A word is a value, not a heading, if it follows an FID that equals the IID, or if it recurs in its column
// and the line starts like the next. Recurring alone is no evidence: a column `died` may hold `died`.
bool starts_with_subject(const std::deque<Line>& lines, std::size_t width, char separator) {
  const StringList cells = split(lines.front(), separator);
  if (cells.used() != width) return false;
  const std::string next_id(lines.size() > 1 ? split(lines[1], separator)[0] : "");
  const bool starts_like_next_line =
      !next_id.empty() && (cells[0] == next_id || differ_only_in_digits(std::string(cells[0]), next_id));
  const auto recurs = [&](std::size_t column) {
    return starts_like_next_line && std::ranges::any_of(lines | std::views::drop(1), [&](const Line& line) {
             const StringList row = split(line, separator);
             return column < row.size() && row[column] == cells[column];
           });
  };
  for (std::size_t i = 0; i < width; ++i) {
    const bool is_id = i < 2 && i + 1 < width;
    if (is_id ? is_iid_heading(cells[i])
              : !parse_number(cells[i]) && !is_missing_value(cells[i]) && !starts_with_one_id_twice(cells) &&
                    !recurs(i))
      return false;
  }
  return true;
}

std::vector<std::string> split_to_strings(const Line& line, char separator) {
  const StringList cells = split(line, separator);
  std::vector<std::string> strings(cells.used());
  for (std::size_t i = 0; i < strings.size(); ++i) strings[i] = cells[i];
  return strings;
}

void take_oxford_types(TableLayout& layout, const std::filesystem::path& path) {
  const std::vector<std::string> names = split_to_strings(layout.lines[0], layout.separator);
  std::vector<std::string> types = split_to_strings(layout.lines[1], layout.separator);
  const auto is_type = [](const std::string& cell) {
    return cell.size() == 1 && std::string_view("0DCPB").contains(cell);
  };
  if (types.size() != names.size() || types.empty() || types[0] != "0" ||
      !std::ranges::all_of(types, is_type))
    return;
  // The row of a subject 0 may look the same.
  if (bare_name(names[0]) != "id1" && lower_case(path.extension().string()) != ".sample") return;
  layout.column_types = std::move(types);
  layout.lines.erase(layout.lines.begin() + 1);
}

// R/qtl has a row of chromosomes and may have one of positions. Both are empty under the leading phenotypes.
void take_rqtl_map(TableLayout& layout) {
  if (layout.lines.size() < 3) return;
  std::vector<std::string> chromosomes = split_to_strings(layout.lines[1], layout.separator);
  const std::vector<std::string> next = split_to_strings(layout.lines[2], layout.separator);
  const std::size_t phenotype_count =
      std::ranges::find_if_not(chromosomes, &std::string::empty) - chromosomes.begin();
  if (phenotype_count == 0 || next.size() != chromosomes.size()) return;
  const auto marker_chromosomes = std::span(chromosomes).subspan(phenotype_count);
  const auto marker_cells = std::span(next).subspan(phenotype_count);
  const auto is_number = [](const std::string& cell) { return parse_number(cell).has_value(); };
  const auto is_chromosome = [&](const std::string& cell) {
    return is_number(cell) ? cell != "0" : cell == "X" || lower_case(cell).starts_with("chr");
  };
  if (!std::ranges::all_of(marker_chromosomes, is_chromosome)) return;
  const bool has_positions =
      std::ranges::all_of(std::span(next).first(phenotype_count), &std::string::empty) &&
      std::ranges::all_of(marker_cells, is_number);
  if (!has_positions && std::ranges::any_of(marker_cells, is_number)) return;
  layout.chromosomes = std::move(chromosomes);
  layout.lines.erase(layout.lines.begin() + 1, layout.lines.begin() + (has_positions ? 3 : 2));
}

std::string default_header(std::size_t width, char separator, std::string_view name) {
  std::vector<std::string> names;
  if (width > 2) names.emplace_back("FID");
  names.emplace_back("IID");
  for (int number = 1; names.size() < width; ++number) names.push_back(fmt::format("{}{}", name, number));
  return fmt::format("{}", fmt::join(names, std::string(1, separator)));
}

}  // namespace

TableLayout detect_layout(LineReader& reader, std::string_view default_name, std::string_view delimiter) {
  std::deque<Line> lines = read_sample(reader);
  const std::string file = reader.path().string();
  if (lines.empty()) throw InputError(fmt::format("{} is empty. Give a header and a row per subject.", file));
  const std::optional<char> preferred = is_workbook(reader.path()) ? ',' : parse_delimiter(delimiter);
  const char separator =
      preferred && typical_width(lines, *preferred) > 1 ? *preferred : detect_separator(lines);
  const std::size_t width = typical_width(lines, separator);
  if (width < 2) {
    throw InputError(fmt::format(
        "{}: the table has only one column. Separate columns with tabs, commas, semicolons or spaces.",
        file));
  }

  if (!default_name.empty() && starts_with_subject(lines, width, separator)) {
    lines.push_front({default_header(width, separator, default_name), lines.front().number});
    spdlog::info("{} has no header, so its columns are {}", file, lines.front().text);
    return {.separator = separator, .lines = std::move(lines)};
  }

  const auto header = find_header(lines, width, separator);
  if (header == lines.end() || holds_genotypes(header, lines.end(), separator) ||
      (!default_name.empty() && starts_with_one_id_twice(split(*header, separator)))) {
    throw InputError(
        fmt::format("{}: found no header that names the {} columns. Put one above the first subject.",
                    place(reader.path(), lines.front().number), width));
  }
  if (header != lines.begin()) {
    spdlog::info("{}: taking this line as the header, and skipping those above", place(file, header->number));
  }
  const bool lacks_first_cell = split(*header, separator).used() + 1 == width;
  lines.erase(lines.begin(), header);
  TableLayout layout{
      .separator = separator, .header_lacks_first_cell = lacks_first_cell, .lines = std::move(lines)};
  if (layout.lines.size() > 1) take_oxford_types(layout, reader.path());
  if (default_name.empty()) take_rqtl_map(layout);
  return layout;
}

RowReader open_list(const std::filesystem::path& path) {
  LineReader reader(path);
  std::deque<Line> lines = read_sample(reader);
  const char separator = lines.empty() ? kBlanks : detect_separator(lines);
  return {std::move(reader), separator, std::move(lines)};
}

}  // namespace episweep
