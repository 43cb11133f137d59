#include "output/dropped_tsv.hpp"

#include "output/safe_text.hpp"

namespace episweep {

std::string dropped_tsv(std::string_view heading, std::span<const Dropped> steps) {
  std::string text = std::string(heading) + "\treason\n";
  for (const Dropped& step : steps) {
    const std::string ending = '\t' + printable(step.reason) + '\n';
    for (std::size_t i = 0; i < step.names.size(); ++i) text.append(safe_name(step.names[i])).append(ending);
  }
  return text;
}

}  // namespace episweep
