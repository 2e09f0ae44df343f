#pragma once

#include <map>
#include <string>

#include "support/command_line.hpp"

namespace judge::test {

/// Why a test of this language must be skipped, or empty. The machine is asked, not judge, so that
/// a fault in judge cannot pass for a missing tool.
inline std::string missing_tool_for(const std::string& language) {
  // A version manager's shim may be on PATH with nothing behind it, so most tools are run.
  const std::map<std::string, std::string> probes{
      {"c", "gcc --version"},      {"cpp", "g++ --version"},
      {"cpp17", "g++ --version"},  {"cpp23", "g++ --version"},
      {"python", "python3 -V"},    {"pypy", "pypy3 -V"},
      {"python2", "python2 -V"},   {"java", "command -v javac"},
      {"javascript", "node -v"},   {"rust", "rustc -V"},
      {"go", "go version"},        {"kotlin", "command -v kotlinc"},
      {"csharp", "mcs --version"}, {"pascal", "fpc -iV"},
      {"bash", "bash --version"},  {"dotnet", "dotnet --list-sdks | grep sdk"},
      {"typescript", "tsc -v"}};
  CommandLine shell;
  shell.program = "sh";
  const std::string& probe = probes.at(language);
  return shell.run({"-c", probe}).exit_code == 0 ? ""
                                                 : "a tool is missing: \"" + probe + "\" fails";
}

}  // namespace judge::test
