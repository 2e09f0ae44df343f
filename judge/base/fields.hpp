#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

namespace judge {

/// Converts to the type of any field. It is only ever named, to count them.
struct AnyField {
  template <typename Field>
  operator Field() const;
};

template <typename Struct, typename... Counted>
consteval std::size_t count_fields() {
  if constexpr (requires { Struct{Counted()..., AnyField()}; }) {
    return count_fields<Struct, Counted..., AnyField>();
  } else {
    return sizeof...(Counted);
  }
}

/// References to all the fields of a plain struct, so that no list of them can miss one.
template <typename Struct>
auto fields_of(Struct& value) {
  constexpr std::size_t kCount = count_fields<std::remove_const_t<Struct>>();
  static_assert(kCount >= 1 && kCount <= 16);
#define JUDGE_FIELDS(count, ...)     \
  if constexpr (kCount == (count)) { \
    auto& [__VA_ARGS__] = value;     \
    return std::tie(__VA_ARGS__);    \
  }
  JUDGE_FIELDS(1, a)
  JUDGE_FIELDS(2, a, b)
  JUDGE_FIELDS(3, a, b, c)
  JUDGE_FIELDS(4, a, b, c, d)
  JUDGE_FIELDS(5, a, b, c, d, e)
  JUDGE_FIELDS(6, a, b, c, d, e, f)
  JUDGE_FIELDS(7, a, b, c, d, e, f, g)
  JUDGE_FIELDS(8, a, b, c, d, e, f, g, h)
  JUDGE_FIELDS(9, a, b, c, d, e, f, g, h, i)
  JUDGE_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
  JUDGE_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
  JUDGE_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  JUDGE_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  JUDGE_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  JUDGE_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  JUDGE_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
#undef JUDGE_FIELDS
}

}  // namespace judge
