#include "report/page/markup.hpp"

#include "output/safe_text.hpp"

namespace episweep::report {

// XML forbids control characters and invalid UTF-8 even as references, so `printable` spells them out.
std::string Markup::escape(std::string_view text) {
  constexpr std::string_view kSpecial = "<>&\"'";
  std::string escaped;
  for (const char character : printable(text)) {
    if (!kSpecial.contains(character)) {
      escaped += character;
    } else {
      escaped += fmt::format("&#{};", int{character});
    }
  }
  return escaped;
}

}  // namespace episweep::report
