#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "language/driver_file.hpp"
#include "model/signature.hpp"

namespace judge::language {

/// "twoSum" as "two_sum", and as "TwoSum".
[[nodiscard]] std::string snake_case(std::string_view name);
[[nodiscard]] std::string pascal_case(std::string_view name);

/// Fills in a driver's Mustache templates for one signature. docs/drivers.md lists the names.
class DriverTemplates {
 public:
  /// Throws SourceFault if the driver has no way to write one of the types.
  DriverTemplates(const Driver& driver, const Signature& signature);
  /// With no signature, for the edits of a language. `place` is for errors.
  explicit DriverTemplates(std::string place);
  ~DriverTemplates();

  void set(const std::string& name, const std::string& value);
  void set_flag(const std::string& name);
  void set_has(const std::string& name, bool value);

  /// The groups of each match of one of the driver's `finds`.
  void set_found(const std::string& name, const std::vector<std::vector<std::string>>& matches);

  /// Throws InputError for a faulty template.
  [[nodiscard]] std::string fill(const std::string& text, const Variables& more = {}) const;

  /// All the names, for a driver that reads the signature when it runs.
  [[nodiscard]] std::string json() const;

 private:
  struct Names;
  std::string place_;
  std::unique_ptr<Names> names_;
};

}  // namespace judge::language
