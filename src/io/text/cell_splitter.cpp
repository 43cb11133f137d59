#include "io/text/cell_splitter.hpp"

#include <array>
#include <string>

namespace episweep {

namespace {

// The no-break, narrow no-break, figure, zero-width and ideographic spaces, which come with pasted text.
constexpr auto kUnicodeSpaces =
    std::to_array<std::string_view>({"\u00A0", "\u202F", "\u2007", "\u200B", "\uFEFF", "\u3000"});
constexpr char kLatin1NoBreakSpace = '\xA0';

bool is_ascii(char character) { return static_cast<unsigned char>(character) < 0x80; }

std::string_view trim_padding(std::string_view cell) {
  for (std::size_t size = 0; size != cell.size();) {
    while (cell.starts_with(' ')) cell.remove_prefix(1);
    while (cell.ends_with(' ')) cell.remove_suffix(1);
    if (cell.empty() || (is_ascii(cell.front()) && is_ascii(cell.back()))) break;
    size = cell.size();
    // In UTF-8 this byte only follows another that is not ASCII.
    if (cell.size() > 1 && cell.back() == kLatin1NoBreakSpace && is_ascii(cell[cell.size() - 2]))
      cell.remove_suffix(1);
    if (cell.front() == kLatin1NoBreakSpace) cell.remove_prefix(1);
    for (const std::string_view space : kUnicodeSpaces) {
      if (cell.starts_with(space)) cell.remove_prefix(space.size());
      if (cell.ends_with(space)) cell.remove_suffix(space.size());
    }
  }
  return cell;
}

}  // namespace

CellSplitter::CellSplitter(char separator) : separator_(separator) {
  // Strict, because a lenient parser lets one stray quote swallow whole rows.
  csv_init(&parser_, CSV_STRICT | CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
  csv_set_delim(&parser_, separator);
}

CellSplitter::~CellSplitter() { csv_free(&parser_); }

CellSplitter::Outcome CellSplitter::split(std::string_view line) {
  if (row_ended_) cells_.clear();
  row_ended_ = false;
  std::string text = std::string(line) + '\n';
  if (separator_ == kBlanks) {
    // Unlike std::replace, this always stores, and so is vectorised.
    for (char& character : text) character = character == '\t' ? ' ' : character;
  }

  const auto on_cell = [](void* cell, std::size_t size, void* self) {
    static_cast<CellSplitter*>(self)->add_cell(static_cast<const char*>(cell), size);
  };
  const auto on_row = [](int, void* self) { static_cast<CellSplitter*>(self)->row_ended_ = true; };
  if (csv_parse(&parser_, text.data(), text.size(), on_cell, on_row, this) != text.size()) {
    return Outcome::stray_quote;
  }
  return row_ended_ ? Outcome::row : Outcome::open_quote;
}

void CellSplitter::add_cell(const char* text, std::size_t size) {
  // Null is an empty cell without quotes: between blanks, that is only more of the separator.
  if (text == nullptr && separator_ == kBlanks) return;
  const std::string_view cell = trim_padding({text, size});
  cells_.push_back(cell);
}

}  // namespace episweep
