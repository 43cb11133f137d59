#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace episweep {

// The names of a file's columns.
class Header {
 public:
  Header(std::vector<std::string> names, std::filesystem::path path, std::int64_t line);

  const std::vector<std::string>& names() const { return names_; }
  const std::filesystem::path& path() const { return path_; }
  std::int64_t get_line() const { return line_; }
  std::string place() const;
  // The column of this name, exactly or else in another letter case.
  std::optional<int> find(std::string_view name) const;
  // Refuses two columns of one name, unless it is empty or `may_repeat` says so.
  void require_distinct(const std::function<bool(int column)>& may_repeat = {}) const;

 private:
  [[noreturn]] void refuse_repeat(int first, int second) const;

  std::vector<std::string> names_;
  std::vector<int> by_name_;  // the named columns, sorted without regard to case
  std::filesystem::path path_;
  std::int64_t line_;
};

}  // namespace episweep
