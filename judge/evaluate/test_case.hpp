#pragma once

#include <map>
#include <string>

#include "base/store.hpp"
#include "language/program.hpp"
#include "model/problem.hpp"

namespace judge {

/// One test, with its files in the store.
struct TestData {
  Blob input;
  Blob answer;
  double points = 0;  // the most that the test can earn
  const TestSettings* settings = &kNoSettings;
  std::map<std::string, Blob> files;
  Description description;  // that the input must meet

  static inline const TestSettings kNoSettings;

  /// Changes with anything here that could change what a solution does on it.
  [[nodiscard]] std::string identity_of_input() const;
  /// The same for how it is judged.
  [[nodiscard]] std::string identity() const;

  /// Adds the test's arguments and files to a run.
  [[nodiscard]] RunRequest equip(RunRequest request, const Store& store) const;
};

[[nodiscard]] std::string identity_of(const Comparer& comparer);

}  // namespace judge
