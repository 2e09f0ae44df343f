#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evaluate/context.hpp"
#include "model/problem.hpp"
#include "mutate/mutant_runner.hpp"

namespace judge::mutate {

/// The file of a reference that gets mutated: the one that it starts in.
struct MutatedFile {
  const language::Language* language = nullptr;
  Dialect dialect = Dialect::kC;
  fs::path path;     // the real one
  std::string text;  // as the compiler sees it
};

/// Throws InputError unless the problem has a reference in C, C++, Java or Python.
[[nodiscard]] MutatedFile read_mutated_file(const Problem& problem,
                                            const language::Languages& languages);

/// Finds the mutants, and compiles them as if they were the reference, into a store that goes away
/// with it, so that they push nothing out of the cache. Thread-safe.
class MutantCompiler {
 public:
  /// All the arguments must outlive it.
  MutantCompiler(const Problem& problem, const MutatedFile& file, evaluate::Context& context);

  /// Returns nothing if the mutant does not compile.
  [[nodiscard]] std::optional<language::Program> build_alone(const Mutant& mutant);

  /// The program of a mutant that is known to compile. One from an earlier run has none yet.
  const language::Program& program_of(Mutant& mutant);

  /// Gives a program to each unsettled mutant that can share a binary with others, if that binary
  /// passes the tests with no mutant chosen. It also prepares for build_alone(), so that must not
  /// run meanwhile.
  void build_together(MutantRunner& runner, stress::Clock::time_point deadline);

  std::vector<Mutant> mutants;  // in the source's order

 private:
  struct Toolset {
    Toolset(language::Language changed, const Problem& problem, evaluate::Context& context,
            Store& store);

    language::Language language;
    language::Compiler compiler;
  };

  [[nodiscard]] language::Compilation compile(std::string text, Toolset& tools);
  void precompile_includes();
  void build_schema(std::vector<std::size_t> chosen, unsigned tries, MutantRunner& runner,
                    stress::Clock::time_point deadline);

  const Problem& problem_;
  const MutatedFile& file_;
  std::vector<Mutation> mutations_;
  evaluate::Context& context_;
  Store store_;
  Toolset plain_;
  std::optional<Toolset> precompiled_;
};

}  // namespace judge::mutate
