#pragma once

// Values as bytes, for cache keys, the cache and the sandbox's helper. The bytes follow this
// build's structs and this machine's byte order, so nothing that users keep is written this way.
//
// A class says what stands for it with `using Serialised = …` and `serialised()`.

#include <chrono>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "base/fields.hpp"
#include "base/hash.hpp"

namespace judge {

template <typename Value, template <typename...> typename Template>
inline constexpr bool kIsInstance = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool kIsInstance<Template<Arguments...>, Template> = true;

template <typename Value>
concept PlainBytes = std::is_arithmetic_v<Value> || std::is_enum_v<Value> ||
    kIsInstance<Value, std::chrono::duration>;

template <typename Value>
void write_value(std::string& bytes, const Value& value) {
  const auto write_all = [&](const auto&... parts) { (write_value(bytes, parts), ...); };
  if constexpr (PlainBytes<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (requires { typename Value::Serialised; }) {
    write_all(value.serialised());
  } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
    write_all(std::string_view(value).size());
    bytes += std::string_view(value);
  } else if constexpr (kIsInstance<Value, std::optional> || kIsInstance<Value, std::shared_ptr>) {
    write_all(static_cast<bool>(value));
    if (value) write_all(*value);
  } else if constexpr (kIsInstance<Value, std::variant>) {
    write_all(value.index());
    std::visit(write_all, value);
  } else if constexpr (kIsInstance<Value, std::pair> || kIsInstance<Value, std::tuple>) {
    std::apply(write_all, value);
  } else if constexpr (requires { value.begin(); }) {
    write_all(value.size());
    for (const auto& item : value) write_all(item);
  } else {
    write_all(fields_of(value));
  }
}

/// Takes a value off the front of `bytes`. Returns false if they end too soon.
template <typename Value>
[[nodiscard]] bool read_value(std::string_view& bytes, Value& value);

template <typename Container>
[[nodiscard]] bool read_items(std::string_view& bytes, Container& items) {
  std::size_t size = 0;
  if (!read_value(bytes, size) || size > bytes.size()) return false;
  items.clear();
  if constexpr (std::is_same_v<Container, std::string>) {
    items = bytes.substr(0, size);
    bytes.remove_prefix(size);
  } else if constexpr (requires { typename Container::mapped_type; }) {
    for (typename Container::key_type key; size-- > 0;) {
      if (!read_value(bytes, key) || !read_value(bytes, items[key])) return false;
    }
  } else {
    while (size-- > 0) {
      if (!read_value(bytes, items.emplace_back())) return false;
    }
  }
  return true;
}

template <typename Value>
bool read_value(std::string_view& bytes, Value& value) {
  const auto read_all = [&](auto&... parts) { return (read_value(bytes, parts) && ...); };
  if constexpr (PlainBytes<Value>) {
    if (bytes.size() < sizeof value) return false;
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
    return true;
  } else if constexpr (requires { typename Value::Serialised; }) {
    typename Value::Serialised stand_in;
    return read_all(stand_in) && (value = Value(stand_in), true);
  } else if constexpr (kIsInstance<Value, std::optional>) {
    bool is_set = false;
    return read_all(is_set) && (!is_set || read_all(value.emplace()));
  } else if constexpr (kIsInstance<Value, std::shared_ptr>) {
    std::optional<std::remove_const_t<typename Value::element_type>> target;
    if (!read_all(target)) return false;
    if (target) value = std::make_shared<typename Value::element_type>(std::move(*target));
    return true;
  } else if constexpr (requires { value.begin(); }) {
    return read_items(bytes, value);
  } else {
    return std::apply(read_all, fields_of(value));
  }
}

template <typename... Values>
[[nodiscard]] std::string serialise(const Values&... values) {
  std::string bytes;
  (write_value(bytes, values), ...);
  return bytes;
}

/// Nothing unless the bytes are exactly one such value.
template <typename Value>
[[nodiscard]] std::optional<Value> deserialise(std::string_view bytes) {
  Value value{};
  if (!read_value(bytes, value) || !bytes.empty()) return std::nullopt;
  return value;
}

/// The SHA-256 of every field of the values, however deep.
template <typename... Values>
[[nodiscard]] std::string digest_of(const Values&... values) {
  return sha256_hex(serialise(values...));
}

}  // namespace judge
