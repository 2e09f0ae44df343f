#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "language/language.hpp"

namespace judge::language {

inline void read_into(const Yaml& node, std::string& value) {
  value = node.text();
}

inline void read_into(const Yaml& node, int& exit_code) {
  exit_code = static_cast<int>(node.integer(1, 255));
}

inline void read_into(const Yaml& node, bool& value) {
  value = node.boolean();
}

inline void read_into(const Yaml& node, double& factor) {
  factor = node.number(0.01, 100);
}

inline void read_into(const Yaml& node, Duration& value) {
  value = node.duration();
}

inline void read_into(const Yaml& node, Bytes& value) {
  value = node.size();
}

inline void read_into(const Yaml& node, std::vector<std::string>& value) {
  value = node.texts();
}

inline void read_into(const Yaml& node, Pattern& value) {
  value = Pattern(node.text(), node.place());
}

inline void read_into(const Yaml& node, FilePattern& value) {
  node.allow_keys("a pattern", {"match", "file"});
  read_into(node.at("match"), value.match);
  read_into(node.at("file"), value.file);
}

inline void read_into(const Yaml& node, Imports& value) {
  value = {};
  if (!node.is_map()) {
    value.follow_python = node.choice("kind of imports", {"python"}) == 0;
    return;
  }
  node.allow_keys("a pattern", {"match", "file"});
  read_into(node.at("match"), value.match);
  read_into(node.at("file"), value.files);
}

/// Reads the keys that a map has over the values that are there, and rejects any other key.
class Overlay {
 public:
  explicit Overlay(Yaml map) : map_(std::move(map)) {}

  std::optional<Yaml> find(const std::string& key) {
    if (std::ranges::count(keys_, key) == 0) keys_.push_back(key);
    return map_.find(key);
  }

  Overlay& field(const std::string& key, auto& value) {
    if (const auto node = find(key)) read_into(*node, value);
    return *this;
  }

  Overlay& command(const std::string& key, std::vector<std::string>& words) {
    if (const auto node = find(key))
      words = node->is_list() ? node->texts() : node->parse(split_command);
    return *this;
  }

  void finish(std::string_view what) const { map_.allow_keys(what, keys_); }

 private:
  Yaml map_;
  std::vector<std::string> keys_;
};

}  // namespace judge::language
