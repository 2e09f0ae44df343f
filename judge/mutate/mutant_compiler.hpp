#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "evaluate/context.hpp"
#include "model/problem.hpp"
#include "mutate/mutation.hpp"
#include "stress/case.hpp"

namespace judge::mutate {

/// The file of a reference that gets mutated: the one that it starts in.
struct MutatedFile {
  const language::Language* language = nullptr;
  Dialect dialect = Dialect::kC;
  fs::path path;     // the real one
  std::string text;  // as the compiler sees it
};

/// Throws InputError unless the problem has a reference in C, C++ or Python.
[[nodiscard]] MutatedFile read_mutated_file(const Problem& problem,
                                            const language::Languages& languages);

/// Compiles mutants as if they were the reference, into a store that goes away with it, so that
/// they push nothing out of the cache. Thread-safe.
class MutantCompiler {
 public:
  using Programs = std::vector<std::optional<language::Program>>;

  /// All the arguments must outlive it.
  MutantCompiler(const Problem& problem, const MutatedFile& file,
                 const std::vector<Mutation>& mutations, evaluate::Context& context);

  /// Returns nothing if the mutant does not compile.
  [[nodiscard]] std::optional<language::Program> build_alone(std::size_t mutation);

  /// A program for each mutation that can share a binary with others. `is_faithful` gets each such
  /// binary with no mutant chosen, and says whether it does what the reference does. It also
  /// prepares for build_alone(), so that must not run meanwhile.
  [[nodiscard]] Programs build_together(
      const std::function<bool(const language::Program&)>& is_faithful,
      stress::Clock::time_point deadline);

 private:
  struct SchemaBuild;
  struct Toolset {
    Toolset(language::Language changed, const Problem& problem, evaluate::Context& context,
            Store& store);

    language::Language language;
    language::Compiler compiler;
  };

  [[nodiscard]] language::Compilation compile(std::string text, Toolset& tools);
  void precompile_includes();
  void build_schema(std::vector<std::size_t> chosen, unsigned tries, SchemaBuild& build);

  const Problem& problem_;
  const MutatedFile& file_;
  const std::vector<Mutation>& mutations_;
  evaluate::Context& context_;
  Store store_;
  Toolset plain_;
  std::optional<Toolset> precompiled_;
};

}  // namespace judge::mutate
