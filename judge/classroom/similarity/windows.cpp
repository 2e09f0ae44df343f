#include "classroom/similarity/windows.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "language/lexer.hpp"

namespace judge::classroom {
namespace {

constexpr std::size_t kMostWindows = 20'000;

/// Any other word is taken for a name, which costs a little sharpness and no match.
bool is_keyword(std::string_view word, language::Syntax syntax) {
  if (is_one_of(word, "if else for while return break continue class")) return true;
  if (syntax == language::Syntax::kPython)
    return is_one_of(word, "def elif in not and or is lambda range len print int True False None");
  if (syntax == language::Syntax::kJavaScript)
    return is_one_of(word, "function new of do true false null");
  return is_one_of(word, "int long double char void bool boolean struct do switch true false");
}

/// What can be added or taken away without any thought.
bool is_decoration(const language::CodeToken& token, language::Syntax syntax) {
  if (token.kind == language::CodeToken::Kind::kMark) return is_one_of(token.text, "{ } ; :");
  if (syntax == language::Syntax::kPython) return token.starts_line && token.is_triple_quoted();
  return is_one_of(token.text, "std const let var static final public private inline");
}

/// The index after the import that starts at `start`, or `start` if none does.
std::size_t skip_import(const std::vector<language::CodeToken>& tokens, std::size_t start,
                        language::Syntax syntax) {
  const std::string_view word = tokens[start].text;
  const std::string_view next = start + 1 < tokens.size() ? tokens[start + 1].text : "";
  const bool opens_statement = tokens[start].starts_line || tokens[start - 1].text == ";";
  const bool is_import =
      word == "import" || (word == "#" && is_one_of(next, "include pragma")) ||
      (syntax == language::Syntax::kPython ? word == "from" : is_one_of(word, "package using"));
  if (!opens_statement || !is_import) return start;
  std::size_t end = start + 1;
  while (end < tokens.size() && !tokens[end].starts_line && tokens[end].text != ";") ++end;
  return end;
}

struct Atom {
  std::uint64_t hash;
  bool is_name;
  std::size_t line;
};

std::vector<Atom> atoms_of(const SourceFile& file) {
  const language::Syntax syntax = language::syntax_of(file.name);
  const std::vector<language::CodeToken> tokens = language::scan_code(file.text, syntax);
  std::vector<Atom> atoms;
  for (std::size_t i = 0; i < tokens.size();) {
    if (const std::size_t end = skip_import(tokens, i, syntax); end > i) {
      i = end;
      continue;
    }
    const language::CodeToken& token = tokens[i++];
    if (is_decoration(token, syntax)) continue;
    const bool is_string = token.kind == language::CodeToken::Kind::kString;
    atoms.push_back(
        {std::hash<std::string_view>()(is_string ? "\"" : token.text),
         token.kind == language::CodeToken::Kind::kWord && !is_keyword(token.text, syntax),
         token.line});
  }
  return atoms;
}

std::uint64_t hash_window(std::span<const Atom> atoms) {
  std::uint64_t hash = 0;
  for (const Atom& atom : atoms) {
    const std::uint64_t first = std::ranges::find(atoms, atom.hash, &Atom::hash) - atoms.begin();
    hash = (hash + 1 + (atom.is_name ? first : atom.hash)) * 0x9e37'79b9'7f4a'7c15;
    hash ^= hash >> 29;
  }
  return hash;
}

}  // namespace

std::vector<Window> windows_of(const std::vector<SourceFile>& sources) {
  std::vector<Window> windows;
  for (std::size_t file = 0; file < sources.size(); ++file) {
    const std::vector<Atom> atoms = atoms_of(sources[file]);
    for (std::size_t i = 0; i + kWindowTokens <= atoms.size() && windows.size() < kMostWindows;
         ++i) {
      const auto window = std::span(atoms).subspan(i, kWindowTokens);
      windows.push_back({hash_window(window), {file, window.front().line, window.back().line}});
    }
  }
  return windows;
}

}  // namespace judge::classroom
