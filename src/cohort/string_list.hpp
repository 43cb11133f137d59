#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace episweep {

// Many short strings in one buffer: names, or the cells of a row or of a column.
class StringList {
 public:
  std::size_t size() const { return ends_.size(); }
  bool empty() const { return ends_.empty(); }
  std::string_view operator[](std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    return {characters_.data() + begin, ends_[index] - begin};
  }

  void push_back(std::string_view text) {
    for (const char character : text) characters_.push_back(character);
    ends_.push_back(characters_.size());
  }
  void clear() {
    characters_.clear();
    ends_.clear();
  }

  // The size without the empty strings at the end.
  std::size_t used() const {
    std::size_t count = size();
    while (count > 0 && (*this)[count - 1].empty()) --count;
    return count;
  }

 private:
  std::string characters_;
  std::vector<std::size_t> ends_;
};

}  // namespace episweep
