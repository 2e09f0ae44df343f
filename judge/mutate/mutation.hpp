#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mutate/tokens.hpp"

namespace judge::mutate {

struct SourceEdit {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string text;
};

/// A piece of C, C++ or Java that a program can choose among versions of while it runs. Two of them
/// are the same or do not overlap.
struct SwitchSite {
  enum class Role { kStatement, kCondition, kValue, kEffect };

  Role role = Role::kStatement;
  std::size_t offset = 0;
  std::size_t length = 0;
};

/// One small change to a source.
struct Mutation {
  std::string kind;
  std::size_t line = 0;
  std::size_t column = 0;
  std::string change;             // such as "i < n → i <= n"
  std::vector<SourceEdit> edits;  // in the source's order
  /// To be tried in turn if `edits` do not compile: they also fit other code to a new type.
  std::vector<std::vector<SourceEdit>> wider_edits;
  std::optional<SwitchSite> site;
  /// It is a weaker form of the mutation before it, and of interest only if that one is wrong.
  bool is_milder = false;
};

/// `text` starts at `offset` in the source that the edits are for.
[[nodiscard]] std::string apply_edits(std::string_view text, const std::vector<SourceEdit>& edits,
                                      std::size_t offset = 0);

/// Collects the mutations of one source.
class MutationList {
 public:
  explicit MutationList(const SourceTokens& tokens) : tokens_(tokens) {}

  [[nodiscard]] const SourceTokens& tokens() const { return tokens_; }
  [[nodiscard]] SourceEdit edit(TokenRange range, std::string_view text) const;

  /// The description quotes the tokens that are `shown`, which must include those edited.
  Mutation& add(std::string_view kind, std::vector<SourceEdit> edits, TokenRange shown);
  void replace(std::string_view kind, TokenRange range, std::string_view text, TokenRange shown);
  void drop_statement(TokenRange range, std::string_view empty_statement);

  /// In the source's order, and each resulting text once.
  [[nodiscard]] std::vector<Mutation> take();

  std::optional<SwitchSite> site;  // of the mutations that are added next

 private:
  const SourceTokens& tokens_;
  std::vector<Mutation> mutations_;
};

/// Every mutation of a source. With `is_function`, a leftover main is left alone, as it is not run.
[[nodiscard]] std::vector<Mutation> find_mutations(std::string_view source, Dialect dialect,
                                                   bool is_function);

}  // namespace judge::mutate
