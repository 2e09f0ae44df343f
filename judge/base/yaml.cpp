#include "base/yaml.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/text.hpp"

namespace judge {

std::optional<OddSpace> find_odd_space(std::string_view text) {
  for (const auto& [space, name] : {std::pair{"\u00a0", "a no-break space"},
                                    {"\u202f", "a narrow no-break space"},
                                    {"\u2002", "an en space"},
                                    {"\u2003", "an em space"},
                                    {"\u2009", "a thin space"},
                                    {"\u200b", "a zero-width space"},
                                    {"\u3000", "a full-width space"}}) {
    if (const std::size_t offset = text.find(space); offset != std::string_view::npos)
      return OddSpace{offset,
                      fmt::format("there is {} here; type a plain space in its place", name)};
  }
  return std::nullopt;
}

Yaml::Kind Yaml::kind() const {
  return node_->kind;
}

const std::string& Yaml::text() const {
  if (!is_scalar()) fail_kind("a single value (put quotes around text that starts with [ or {)");
  return node_->text;
}

bool Yaml::boolean() const {
  const std::string word = lower_case(text());
  if (is_one_of(word, "true yes on")) return true;
  if (is_one_of(word, "false no off")) return false;
  fail_kind("true or false");
}

double Yaml::number(double least, double most) const {
  const auto value = parse_number(text());
  if (!value || *value < least || *value > most) {
    fail_kind(fmt::format("a number from {} to {}", least, most));
  }
  return *value;
}

long Yaml::integer(long least, long most) const {
  const auto value = parse_number(text());
  if (!value || *value != std::floor(*value) || *value < static_cast<double>(least) ||
      *value > static_cast<double>(most)) {
    fail_kind(fmt::format("a whole number from {} to {}", least, most));
  }
  return static_cast<long>(*value);
}

Duration Yaml::duration() const {
  return parse(parse_duration);
}

Bytes Yaml::size() const {
  return parse(parse_size);
}

std::size_t Yaml::choice(std::string_view what, const std::vector<std::string>& choices) const {
  const auto found = std::ranges::find(choices, text());
  if (found == choices.end()) {
    fail(fmt::format("unknown {} {}; {}", what, quote(text()), suggest(text(), choices)));
  }
  return found - choices.begin();
}

std::vector<Yaml> Yaml::items() const {
  if (is_null()) fail_kind("a list");
  return is_list() ? node_->items : std::vector{*this};
}

std::vector<std::string> Yaml::words() const {
  return is_list() ? texts() : split_words(text());
}

std::vector<std::string> Yaml::texts() const {
  std::vector<std::string> result;
  for (const Yaml& item : items()) result.push_back(item.text());
  return result;
}

const std::vector<Yaml::Entry>& Yaml::entries() const {
  if (!is_map()) fail_kind("keys with values, written like \"key: value\"");
  return node_->entries;
}

std::optional<Yaml> Yaml::find(std::string_view key) const {
  for (const Entry& entry : entries()) {
    if (entry.key.text() == key) return entry.value;
  }
  return std::nullopt;
}

Yaml Yaml::at(std::string_view key) const {
  std::optional<Yaml> value = find(key);
  if (!value) fail(fmt::format("the key {} is missing here; add it", quote(key)));
  return *value;
}

void Yaml::allow_keys(std::string_view what, const std::vector<std::string>& keys) const {
  for (const Entry& entry : entries()) {
    const std::string& key = entry.key.text();
    if (std::ranges::count(keys, key) > 0) continue;
    const bool lacks_space = key.find(':') != std::string::npos;
    entry.key.fail(fmt::format("unknown key {} in {}; {}", quote(key), what,
                               lacks_space ? "put a space after the colon" : suggest(key, keys)));
  }
}

std::string Yaml::place() const {
  return fmt::format("{}:{}:{}", *node_->file, node_->line, node_->column);
}

void Yaml::fail(std::string_view message) const {
  const auto space = find_odd_space(node_->text);
  throw InputError(
      fmt::format("{}: {}{}", place(), message, space ? " (" + space->advice + ')' : ""));
}

void Yaml::fail_kind(std::string_view expected) const {
  const std::string subject = node_->key.empty() ? "this" : quote(node_->key);
  if (is_null()) {
    fail(subject + " has no value; give it one or remove it (as text, null and ~ need quotes)");
  }
  const std::string found = is_scalar() ? quote(node_->text) : is_list() ? "a list" : "a map";
  fail(fmt::format("{} must be {}, not {}", subject, expected, found));
}

}  // namespace judge
