#include "io/subjects/given_folds.hpp"

#include <fmt/format.h>

#include <map>

#include "episweep/error.hpp"
#include "io/text/text.hpp"

namespace episweep {

std::vector<int> decode_folds(const JoinedColumn& folds, std::span<const int> subjects) {
  std::map<std::string, int, decltype(&value_precedes)> numbers(value_precedes);
  for (const int subject : subjects) {
    if (is_missing_value(folds[subject])) {
      throw InputError(fmt::format("{}: the fold is missing. Fill it in, or leave out `fold_column`.",
                                   folds.place(subject)));
    }
    if (const int first = subjects.front();
        parse_number(folds[subject]).has_value() != parse_number(folds[first]).has_value()) {
      throw InputError(fmt::format(
          "{}: the fold is '{}', but line {} has '{}'. Use only numbers or only words.", folds.place(subject),
          folds[subject], folds.cells.line(folds.row_of[first]), folds[first]));
    }
    numbers.try_emplace(normalise_number(folds[subject]));
  }
  for (int next = 0; auto& [value, number] : numbers) number = next++;

  std::vector<int> result;
  result.reserve(subjects.size());
  for (const int subject : subjects) result.push_back(numbers.at(normalise_number(folds[subject])));
  return result;
}

}  // namespace episweep
