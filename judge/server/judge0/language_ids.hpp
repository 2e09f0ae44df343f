#pragma once

#include <span>

#include "language/language.hpp"

namespace judge::server::judge0 {

inline constexpr int kPlainText = 43;
inline constexpr int kExecutable = 44;
inline constexpr int kMultiFile = 89;

/// One of Judge0's languages.
struct LanguageId {
  int id;
  const char* name;         // without a version, which is whatever the machine that judges has
  const char* language;     // its entry in languages.yaml, which may be for the operator to add
  const char* source_file;  // as Judge0 names it; null for kMultiFile

  /// Null if there is no such entry.
  [[nodiscard]] const language::Language* find_in(const language::Languages& languages) const;
};

/// In the order of their names.
[[nodiscard]] std::span<const LanguageId> language_ids();

/// Null if Judge0 has no such language, or has retired it.
[[nodiscard]] const LanguageId* find_language_id(int id);

/// Whether its program is something that its `compile` makes, which else only checks the syntax.
[[nodiscard]] bool is_compiled(const language::Language& language);

}  // namespace judge::server::judge0
