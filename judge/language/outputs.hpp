#pragma once

// What is handed in for an output-only problem: a file, a folder or an archive of outputs.

#include <filesystem>
#include <string>

#include "language/compiler.hpp"

namespace judge::language {

/// Stands for a language in such a submission. It is in no list of languages.
[[nodiscard]] const Language& outputs_language();

/// Whether an output could have this name, unlike a source or an input.
[[nodiscard]] bool may_be_output(const std::filesystem::path& name);

/// Whether the name says which of the problem's tests it is the output of.
[[nodiscard]] bool names_a_test(const Judging& judging, const std::filesystem::path& name);

/// Whether a submission to this problem is outputs, and not a program.
[[nodiscard]] bool holds_outputs(const Judging& judging, const std::filesystem::path& path,
                                 const Languages& languages);

/// One of the names that a test's output may have.
[[nodiscard]] std::string output_file_name(const std::string& test);

/// A Program with no identity and nothing to run, whose files are the outputs by their tests'
/// names. It is a compile error if no file is for any test, or two are for the same.
[[nodiscard]] Compilation gather_outputs(const Judging& judging, const ProgramSource& source,
                                         Store& store);

}  // namespace judge::language
