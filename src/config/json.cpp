#include "config/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "config/nearest.hpp"
#include "episweep/error.hpp"

namespace episweep {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int kMaxDepth = 100;  // copying a value takes a stack frame for each level

struct Document {
  Json root;
  std::map<std::string, std::string> places;  // "FILE, line N" of each key of the root
};

// A stray word on the command line is taken for the configuration's name.
std::string remedy_for(const fs::path& file, std::string_view remedy) {
  if (file.extension() == ".json") return fmt::format("{}.", remedy);
  return fmt::format(
      "{}. If it is no configuration, put it after a flag: join a list's items with commas, and quote a "
      "value "
      "with spaces.",
      remedy);
}

std::string read_text(const fs::path& file) {
  std::ifstream stream(file);
  stream.peek();  // a directory opens, and fails only when read
  if (!stream) {
    const char* const cause = std::strerror(errno);
    throw InputError(fmt::format("Cannot read the configuration {}: {}. {}", file.string(), cause,
                                 remedy_for(file, "Check the path")));
  }
  return {std::istreambuf_iterator<char>(stream), {}};
}

Document parse_file(const fs::path& file) {
  const std::string text = read_text(file);
  std::istringstream stream(text);
  // The parser tells its callback no position, but takes characters from the stream one by one.
  const auto place = [&] {
    const std::streamoff taken = stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    return fmt::format("{}, line {}", file.string(),
                       1 + std::count(text.begin(), text.begin() + taken, '\n'));
  };
  std::map<std::string, std::string> places;
  std::vector<std::set<std::string>> seen;  // the keys of the open object at each depth
  const auto note_key = [&](int depth, Json::parse_event_t event, const Json& name) {
    if (depth > kMaxDepth) {
      throw InputError(fmt::format("{}: the JSON is nested over {} deep. Flatten it.", place(), kMaxDepth));
    }
    if (event == Json::parse_event_t::object_start) {
      seen.resize(depth);
      seen.emplace_back();
    }
    if (event != Json::parse_event_t::key) return true;
    if (!seen[depth - 1].insert(name.get<std::string>()).second) {
      throw InputError(fmt::format("{}: `{}` is given twice. Keep one.", place(), name.get<std::string>()));
    }
    if (depth == 1) places.emplace(name.get<std::string>(), place());
    return true;
  };
  const auto refusal = [&](const std::string& where, std::string_view tagged) {
    return InputError(fmt::format("{}: {}. {}", where, tagged.substr(tagged.find(' ') + 1),
                                  remedy_for(file, "Correct the JSON")));
  };
  try {
    return {Json::parse(stream, note_key, /*allow_exceptions=*/true, /*ignore_comments=*/true),
            std::move(places)};
  } catch (const Json::parse_error& error) {
    throw refusal(file.string(), error.what());  // it gives its own line and column
  } catch (const Json::exception& error) {
    throw refusal(place(), error.what());
  }
}

Document parse_object(const fs::path& file) {
  Document document = parse_file(file);
  if (!document.root.is_object()) {
    throw InputError(fmt::format(R"({} is not a JSON object. Write {{"key": value, ...}}.)", file.string()));
  }
  return document;
}

const Key& find_key(const std::string& name, const Keys& keys, const std::string& place) {
  if (const auto found = std::ranges::find(keys, name, &Key::name); found != keys.end()) return *found;
  Items names(keys.size());
  std::ranges::transform(keys, names.begin(), &Key::name);
  const std::optional<std::string> meant = nearest(name, names);
  throw InputError(fmt::format("{}: unknown key `{}`. {}--help lists the keys.", place, name,
                               meant ? fmt::format("Did you mean `{}`? ", *meant) : ""));
}

std::string item_text(const Json& item, ItemType type, const fs::path& file) {
  if (type == ItemType::integer && item.is_number_float() && item == std::trunc(item.get<double>())) {
    return fmt::format("{:.0f}", item.get<double>());
  }
  const std::string text = item.is_string() ? item.get<std::string>() : item.dump();
  return type == ItemType::path ? (file.parent_path() / text).string() : text;
}

Setting read_setting(const Json& value, const Key& key, const fs::path& file, const std::string& place) {
  Setting setting{std::nullopt, fmt::format("{}: `{}`", place, key.name)};
  if (value.is_null() || (value.is_string() && value.get<std::string>().empty())) return setting;
  setting.items.emplace();
  const auto add = [&](const Json& item) {
    if (item.is_structured() || item.is_null()) {
      throw InputError(fmt::format("{} cannot hold a JSON {}. Give {}.", setting.place, item.type_name(),
                                   key.expectation()));
    }
    setting.items->push_back(item_text(item, key.member.type, file));
  };
  if (key.member.is_list && value.is_array()) {
    std::ranges::for_each(value, add);
  } else {
    add(value);
  }
  return setting;
}

Json item_as_json(const std::string& item, ItemType type) {
  const bool is_string = type == ItemType::text || type == ItemType::choice || type == ItemType::path;
  return is_string ? Json(item) : Json::parse(item);
}

}  // namespace

Settings read_settings(const fs::path& file, const Keys& keys) {
  const auto [root, places] = parse_object(file);
  Settings settings;
  for (const auto& entry : root.items()) {
    if (entry.key() == kSchemaKey) continue;
    const std::string& place = places.at(entry.key());
    settings[entry.key()] = read_setting(entry.value(), find_key(entry.key(), keys, place), file, place);
  }
  return settings;
}

Json read_object(const fs::path& file) { return parse_object(file).root; }

Settings settings_in(const Json& object, const Keys& keys, const fs::path& file, const std::string& place) {
  Settings settings;
  for (const auto& entry : object.items()) {
    settings[entry.key()] = read_setting(entry.value(), find_key(entry.key(), keys, place), file, place);
  }
  return settings;
}

Settings stored_settings(const Json& root, const Keys& keys) {
  Settings settings = settings_in(root, keys, {}, "The stored configuration");
  settings.try_emplace("defaults_version", Setting{Items{"1"}, {}});  // release 0.1 did not store the key
  return settings;
}

Json value_as_json(const Member& member, const Items& items) {
  if (!member.is_list) return items.empty() ? Json() : item_as_json(items.front(), member.type);
  Json list = Json::array();
  for (const std::string& item : items) list.push_back(item_as_json(item, member.type));
  return list;
}

Json keys_as_json(const Keys& keys) {
  Json root = Json::object();
  for (const Key& key : keys) {
    root[key.name] = key.only_if.holds() ? value_as_json(key.member, key.member.get()) : Json();
  }
  return root;
}

}  // namespace episweep
