#pragma once

#include <functional>
#include <set>

#include "mutate/mutation.hpp"

// The rules that propose mutations. They read tokens, not a syntax tree, so they can be wrong; the
// compiler has the last word.

namespace judge::mutate {

void mutate_c_source(MutationList& list, bool is_function);
void mutate_java_source(MutationList& list, bool is_function);
void mutate_python_source(MutationList& list, bool is_function);

/// Operators, constants and calls, at any depth. `skip` says where to go on after something that is
/// not to be touched, and returns its argument for anything else.
void mutate_expression(MutationList& list, TokenRange range,
                       const std::function<std::size_t(std::size_t)>& skip = {});

/// Makes the condition of an `if` always true, and always false.
void drop_condition(MutationList& list, TokenRange condition);

// For C, C++ and Java. The list must be at the site of the loop's condition.

/// Makes the `while` at `keyword` an `if`.
void run_loop_once(MutationList& list, std::size_t keyword);
/// For the test of a `for`.
void drop_last_round(MutationList& list, TokenRange test);

/// Gives narrower integer types to what a C or C++ source declares.
class TypeNarrower {
 public:
  explicit TypeNarrower(MutationList& list);

  /// For a declaration, a parameter or a function's result.
  void narrow_declaration(TokenRange range);
  /// For the casts in an expression that guard against overflow.
  void narrow_casts(TokenRange range);

 private:
  struct Integer {
    TokenRange words;
    bool is_wide = false;  // of 64 bits or more
  };

  /// Its words are empty if no integer type starts at `index`.
  [[nodiscard]] Integer integer_at(std::size_t index) const;
  [[nodiscard]] std::vector<TokenRange> repeats_of(const std::vector<TokenRange>& places) const;
  [[nodiscard]] std::vector<std::string_view> narrower_than(Integer type,
                                                            std::string_view name) const;
  void narrow_declarators(TokenRange range, Integer type);
  Mutation& add(std::vector<SourceEdit> edits, TokenRange shown,
                const std::vector<TokenRange>& places, std::string_view narrow);

  MutationList& list_;
  const SourceTokens& tokens_;
  std::set<std::string_view> wide_names_;
};

}  // namespace judge::mutate
