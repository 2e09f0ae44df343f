#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/units.hpp"

namespace judge {

/// A YAML node with aliases and merges resolved. Every accessor checks what it reads, and throws
/// an InputError that starts with "FILE:LINE:COLUMN: ".
class Yaml {
 public:
  enum class Kind { kNull, kScalar, kList, kMap };
  struct Entry;
  struct Data;

  explicit Yaml(std::shared_ptr<const Data> node) : node_(std::move(node)) {}

  [[nodiscard]] bool is_null() const { return kind() == Kind::kNull; }
  [[nodiscard]] bool is_scalar() const { return kind() == Kind::kScalar; }
  [[nodiscard]] bool is_list() const { return kind() == Kind::kList; }
  [[nodiscard]] bool is_map() const { return kind() == Kind::kMap; }

  /// A scalar exactly as typed.
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number(double least, double most) const;
  [[nodiscard]] long integer(long least, long most) const;
  [[nodiscard]] Duration duration() const;
  [[nodiscard]] Bytes size() const;

  /// The index of the scalar in `choices`. `what` names it in the error.
  [[nodiscard]] std::size_t choice(std::string_view what,
                                   const std::vector<std::string>& choices) const;

  /// The items of a list. A lone scalar or map counts as a list of one.
  [[nodiscard]] std::vector<Yaml> items() const;
  [[nodiscard]] std::vector<std::string> texts() const;

  /// The items of a list, or the words of a text.
  [[nodiscard]] std::vector<std::string> words() const;

  /// The entries of a map, in the file's order.
  [[nodiscard]] const std::vector<Entry>& entries() const;
  [[nodiscard]] std::optional<Yaml> find(std::string_view key) const;
  [[nodiscard]] Yaml at(std::string_view key) const;

  /// Fails on any other key. `what` names this map in the error.
  void allow_keys(std::string_view what, const std::vector<std::string>& keys) const;

  /// "FILE:LINE:COLUMN".
  [[nodiscard]] std::string place() const;
  [[noreturn]] void fail(std::string_view message) const;

  /// Calls `read` with the scalar, and puts the place before the InputError that it may throw.
  template <typename Read>
  auto parse(const Read& read) const;

  [[nodiscard]] const Data& node() const { return *node_; }

 private:
  [[nodiscard]] Kind kind() const;
  [[noreturn]] void fail_kind(std::string_view expected) const;

  std::shared_ptr<const Data> node_;
};

struct Yaml::Entry {
  Yaml key;
  Yaml value;
};

struct Yaml::Data {
  Kind kind = Kind::kNull;
  std::shared_ptr<const std::string> file;
  int line = 1;
  int column = 1;
  std::string key;  // under which it stands, for messages
  std::string text;
  std::vector<Yaml> items;
  std::vector<Entry> entries;
  bool is_plain = true;  // a scalar with no quotes or tag
};

/// A character that looks like a space, but is none to YAML.
struct OddSpace {
  std::size_t offset;
  std::string advice;
};

[[nodiscard]] std::optional<OddSpace> find_odd_space(std::string_view text);

/// Parses one document of at most 64 levels that expands to at most 1,000,000 nodes and 256 MiB.
[[nodiscard]] Yaml parse_yaml(const std::string& text, const std::string& file_name);

/// The same for a file of at most 16 MiB, which read_text_file() decodes.
[[nodiscard]] Yaml load_yaml(const std::filesystem::path& file);

template <typename Read>
auto Yaml::parse(const Read& read) const {
  const std::string& scalar = text();
  try {
    return read(scalar);
  } catch (const InputError& error) {
    fail(error.what());
  }
}

}  // namespace judge
