#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/once_map.hpp"
#include "execute/process.hpp"
#include "language/language.hpp"

namespace judge::language {

/// A language's tools as they are installed here, with shims and links resolved.
struct Toolchain {
  std::map<std::string, std::string> placeholders;  // "{g++}" to its path
  std::vector<std::string> folders;                 // that the sandbox must show
  std::string search_path;                          // PATH for its programs
  std::string identity;                             // changes when a tool does
  std::string versions;                             // what the tools' probes printed
};

/// Whether PATH has each of its tools. They may still not work.
[[nodiscard]] bool is_on_path(const Language& language);

/// Finds each toolchain once. Thread-safe.
class Toolchains {
 public:
  /// Throws JudgeError, naming the package to install, if a tool is missing or does not work.
  const Toolchain& find(const Language& language);

 private:
  Toolchain locate(const Language& language);

  OnceMap<Toolchain> toolchains_;
  OnceMap<execute::ProbeResult> probes_;
};

}  // namespace judge::language
