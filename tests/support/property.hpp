#pragma once

#include <cstdlib>
#include <string>

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace judge::test {

/// Checks a RapidCheck property, with a fixed seed unless RC_PARAMS gives another.
template <typename Property>
void check_property(const Property& property) {
  setenv("RC_PARAMS", "seed=1 max_success=500", /*replace=*/0);
  EXPECT_TRUE(rc::check(property));
}

/// Inside a property: a text of these characters.
inline std::string any_text_of(const std::string& alphabet) {
  return *rc::gen::container<std::string>(rc::gen::elementOf(alphabet));
}

/// Inside a property: from `least` to `most`.
inline int any_number(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

}  // namespace judge::test
