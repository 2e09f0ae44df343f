#pragma once

#include <string>
#include <vector>

#include "language/compiler.hpp"
#include "server/judge0/payload.hpp"

namespace judge::server::judge0 {

/// How one submission becomes a program.
struct Recipe {
  /// The entry of languages.yaml. Only this may be given to what remembers a language by its id.
  const language::Language& original;
  /// That entry with this submission's commands. A Program points to it.
  language::Language language;
  Sources sources;
  /// The folder of the Program with which each run's work folder starts. Empty if the source is
  /// all. An archive beside it, BOX.tar, is unpacked there too.
  std::string box;
};

/// Throws JudgeError if this machine does not know the language.
[[nodiscard]] Recipe recipe_for(const Payload& payload, const language::Languages& languages,
                                language::Compiler& compiler);

/// The language with these words in its compile commands, where they win over its own.
[[nodiscard]] language::Language with_options(language::Language language,
                                              const std::vector<std::string>& options);

/// A script with a bare `g++` for /usr/local/gcc-9.2.0/bin/g++, and so on for Judge0's other tools.
[[nodiscard]] std::string without_tool_folders(std::string_view script);

}  // namespace judge::server::judge0
