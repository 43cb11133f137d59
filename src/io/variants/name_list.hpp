#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace episweep {

// The variants that an `extract` or `exclude` file lists, with blanks or line ends between them.
class NameList {
 public:
  explicit NameList(std::filesystem::path path);
  explicit NameList(std::span<const std::string> names);

  // Whether the name is listed. Remembers that it was asked for.
  bool tick(std::string_view name);
  void warn_of_unticked() const;
  // Throws an InputError if the list has names and none was asked for. `key` is the setting that gave it.
  void require_match(std::string_view key) const;

 private:
  std::filesystem::path path_;
  std::map<std::string, bool, std::less<>> is_ticked_;
};

}  // namespace episweep
