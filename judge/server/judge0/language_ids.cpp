#include "server/judge0/language_ids.hpp"

#include <algorithm>
#include <array>

namespace judge::server::judge0 {
namespace {

constexpr std::array<LanguageId, 47> kLanguageIds{{
    {45, "Assembly", "assembly", "main.asm"},
    {46, "Bash", "bash", "script.sh"},
    {47, "Basic", "basic", "main.bas"},
    {48, "C (GCC)", "c", "main.c"},
    {49, "C (GCC)", "c", "main.c"},
    {50, "C (GCC)", "c", "main.c"},
    {75, "C (GCC)", "c", "main.c"},
    {51, "C# (Mono)", "csharp", "Main.cs"},
    {52, "C++ (GCC)", "cpp", "main.cpp"},
    {53, "C++ (GCC)", "cpp", "main.cpp"},
    {54, "C++ (GCC)", "cpp", "main.cpp"},
    {76, "C++ (GCC)", "cpp", "main.cpp"},
    {86, "Clojure", "clojure", "main.clj"},
    {77, "COBOL", "cobol", "main.cob"},
    {55, "Common Lisp", "lisp", "script.lisp"},
    {56, "D", "d", "main.d"},
    {57, "Elixir", "elixir", "script.exs"},
    {58, "Erlang", "erlang", "main.erl"},
    {kExecutable, "Executable", "bash", "a.out"},
    {87, "F#", "fsharp", "script.fsx"},
    {59, "Fortran", "fortran", "main.f90"},
    {60, "Go", "go", "main.go"},
    {88, "Groovy", "groovy", "script.groovy"},
    {61, "Haskell", "haskell", "main.hs"},
    {62, "Java (OpenJDK)", "java", "Main.java"},
    {63, "JavaScript (Node.js)", "javascript", "script.js"},
    {78, "Kotlin", "kotlin", "Main.kt"},
    {64, "Lua", "lua", "script.lua"},
    {kMultiFile, "Multi-file program", "bash", nullptr},
    {79, "Objective-C", "objc", "main.m"},
    {65, "OCaml", "ocaml", "main.ml"},
    {66, "Octave", "octave", "script.m"},
    {67, "Pascal (FPC)", "pascal", "main.pas"},
    {85, "Perl", "perl", "script.pl"},
    {68, "PHP", "php", "script.php"},
    {kPlainText, "Plain Text", "bash", "text.txt"},
    {69, "Prolog", "prolog", "main.pro"},
    {70, "Python (2)", "python2", "script.py"},
    {71, "Python (3)", "python", "script.py"},
    {80, "R", "r", "script.r"},
    {72, "Ruby", "ruby", "script.rb"},
    {73, "Rust", "rust", "main.rs"},
    {81, "Scala", "scala", "Main.scala"},
    {82, "SQL", "sql", "script.sql"},
    {83, "Swift", "swift", "Main.swift"},
    {74, "TypeScript", "typescript", "script.ts"},
    {84, "Visual Basic.Net", "vb", "Main.vb"},
}};

}  // namespace

const language::Language* LanguageId::find_in(const language::Languages& languages) const {
  const auto found =
      std::ranges::find(languages.all(), std::string_view(language), &language::Language::id);
  return found == languages.all().end() ? nullptr : &*found;
}

std::span<const LanguageId> language_ids() {
  return kLanguageIds;
}

const LanguageId* find_language_id(int id) {
  const auto* found = std::ranges::find(kLanguageIds, id, &LanguageId::id);
  return found == kLanguageIds.end() ? nullptr : found;
}

bool is_compiled(const language::Language& language) {
  return std::ranges::any_of(language.run, [](const std::string& word) {
    return word.find("{bin}") != std::string::npos;
  });
}

}  // namespace judge::server::judge0
