#include "report/page/names.hpp"

#include <vector>

#include "output/safe_text.hpp"

namespace episweep::report {

std::string shortened(std::string_view text, std::size_t most) {
  std::string whole = printable(text);
  std::vector<std::size_t> starts;  // of the UTF-8 characters
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if ((whole[i] & 0xc0) != 0x80) starts.push_back(i);
  }
  if (starts.size() <= most) return whole;
  starts.push_back(whole.size());
  const std::size_t head = most / 2;
  return whole.substr(0, starts[head]) + "…" + whole.substr(starts[starts.size() - (most - head)]);
}

Markup name(std::string_view text) { return markup("<bdi>{}</bdi>", shortened(text)); }

}  // namespace episweep::report
