#pragma once

#include <string>

#include "base/environment.hpp"
#include "support/packages.hpp"

namespace judge::test {

inline const std::string kSquare =
    R"(<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M0 0h40v40H0z"/></svg>)";

inline const std::string kTwoSamples = R"(name: Twice
reference: twice.c
groups:
- {name: samples, sample: true, tests: [{input: 111}, {input: 333}]}
- {name: secret, tests: [{input: 987654}, {input: 3}]}
)";

class Handover : public Package {
 protected:
  /// Runs another program in the scratch folder.
  [[nodiscard]] Finished shell(const std::string& command) const {
    CommandLine other;
    other.program = "sh";
    return other.run({"-c", "cd \"$0\" && " + command, cli.files.path()});
  }

  [[nodiscard]] bool can_print() const {
    return shell("typst --version && node -v && pdftotext -v && ls /usr/share/fonts/*/nanum")
               .exit_code == 0;
  }
  static constexpr auto kNoPrinter = "a tool is missing: Typst, Node.js, Poppler or fonts-nanum";

  /// From now on there is a Typst that does not start.
  void break_typst() {
    cli.files.write("bin/typst", "#!/bin/sh\nexit 1\n", 0755);
    cli.environment["PATH"] = (cli.files / "bin").string() + ':' + environment_variable("PATH");
  }
};

}  // namespace judge::test
