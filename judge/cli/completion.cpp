// Completion scripts for bash and zsh, made from the commands' own tables.

#include <algorithm>

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "language/language.hpp"

namespace judge::cli {
namespace {

constexpr auto kBashScript = R"(# Made by "judge completion bash".
_judge_offer() {
  compopt +o default
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "$word")
}

_judge() {
  local command=${COMP_WORDS[1]} word=$2 before=$3
  # Bash splits --option=value into three words.
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
  ((COMP_CWORD == 1)) && command=
  COMPREPLY=()
  [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]] && return
  case "$command $before $word" in
    " "*" -"*) _judge_offer '--help --version' ;;
    " "* | "help help "*) _judge_offer '@COMMANDS@' ;;
@CASES@  esac
}

complete -o default -F _judge judge
)";

constexpr auto kZshScript = R"(#compdef judge
# Made by "judge completion zsh".
_judge() {
  local -a commands=(
@COMMANDS@  )
  if ((CURRENT == 2)) && [[ $PREFIX == -* ]]; then
    compadd -- --help --version
    return
  elif ((CURRENT == 2)) || [[ $CURRENT == 3 && $words[2] == help ]]; then
    _describe command commands
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
@CASES@  esac
}

# The file is either loaded from fpath, as the body of _judge, or sourced.
if [[ $funcstack[1] == _judge ]]; then _judge "$@"; else compdef _judge judge; fi
)";

/// How each shell completes an option's value or an operand.
struct Offer {
  std::string bash;
  std::string zsh;
};

const Offer kFiles{":", "_files"};
const Offer kFolders{"compopt +o default -o dirnames", "_files -/"};

std::string single_quoted(std::string_view text) {
  return '\'' + replace_all(text, "'", R"('\'')") + '\'';
}

/// `words` has spaces between them.
Offer offer_of(const std::string& words) {
  return {"_judge_offer " + single_quoted(words), words.empty() ? " " : '(' + words + ')'};
}

/// "a b c" for "a, b (the default) or c" and for "[a | b | c]". Empty for any other text.
std::string listed_words(const std::string& text) {
  const std::vector<std::string> words = split(substitute(text, {{" (the default)", ""},
                                                                 {" [NAME...]", ""},
                                                                 {", ", "|"},
                                                                 {" or ", "|"},
                                                                 {" | ", "|"},
                                                                 {"[", ""},
                                                                 {"]", ""}}),
                                               '|');
  const bool are_words = std::ranges::all_of(words, [](const std::string& word) {
    return word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
  });
  return words.size() > 1 && are_words ? join(words, " ") : "";
}

Offer offer_for(const Option& option) {
  if (option.name == "language") return offer_of(join(language::Languages({}).ids(), " "));
  if (option.value == "DIR") return kFolders;
  for (const char* path : {"FILE", "PATH", "DIR", "ARCHIVE"}) {
    if (option.value.find(path) != std::string::npos) return kFiles;
  }
  return offer_of(listed_words(option.help));
}

Offer offer_for(const Command& command) {
  const std::string words = listed_words(command.operands);
  if (!words.empty() || command.most_operands == 0) return offer_of(words);
  return command.operands == "DIR" ? kFolders : kFiles;
}

std::string bash_case(const std::string& start, const Offer& offer) {
  return fmt::format("    {}*) {} ;;\n", start, offer.bash);
}

std::string bash_completion(const std::vector<Command>& commands) {
  std::vector<std::string> names;
  std::string cases;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> long_options;
    for (const Option& option : options_of(command)) {
      long_options.push_back(option.spellings()[0]);
      if (option.value.empty()) continue;
      for (const std::string& spelling : option.spellings())
        cases += bash_case(fmt::format("'{} {} '", command.name, spelling), offer_for(option));
    }
    cases += bash_case(fmt::format("'{} '*' -'", command.name), offer_of(join(long_options, " ")));
    cases += bash_case(fmt::format("'{} '", command.name), offer_for(command));
  }
  return substitute(kBashScript, {{"@COMMANDS@", join(names, " ")}, {"@CASES@", cases}});
}

/// As _arguments wants it: "--jobs=[help]:N:action", where "-j+" lets the value follow at once.
std::string zsh_option(const Option& option, const std::string& spelling) {
  const std::string help =
      substitute(option.help, {{"\\", "\\\\"}, {"[", "\\["}, {"]", "\\]"}, {":", "\\:"}});
  if (option.value.empty()) return fmt::format("{}[{}]", spelling, help);
  return fmt::format("*{}{}[{}]:{}:{}", spelling, spelling.starts_with("--") ? '=' : '+', help,
                     replace_all(option.value, ":", "\\:"), offer_for(option).zsh);
}

std::string zsh_completion(const std::vector<Command>& commands) {
  std::string summaries;
  std::string cases;
  for (const Command& command : commands) {
    summaries += fmt::format("    {}\n", single_quoted(command.name + ':' + command.summary));
    cases += fmt::format("    {}) _arguments -S", command.name);
    for (const Option& option : options_of(command)) {
      for (const std::string& spelling : option.spellings())
        cases += fmt::format(" \\\n      {}", single_quoted(zsh_option(option, spelling)));
    }
    if (command.most_operands > 0)
      cases += fmt::format(" \\\n      '*:operand:{}'", offer_for(command).zsh);
    cases += " ;;\n";
  }
  return substitute(kZshScript, {{"@COMMANDS@", summaries}, {"@CASES@", cases}});
}

ExitCode run_completion(const Arguments& arguments) {
  const std::string& shell = arguments.operands[0];
  if (shell != "bash" && shell != "zsh") {
    throw InputError(
        fmt::format("unknown shell {}; {}", quote(shell), suggest(shell, {"bash", "zsh"})));
  }
  print(shell == "bash" ? bash_completion(all_commands()) : zsh_completion(all_commands()));
  return kSuccess;
}

}  // namespace

Command completion_command() {
  return {"completion",
          "bash | zsh",
          1,
          1,
          "Print the script that lets a shell complete judge's commands",
          "  judge completion bash > ~/.local/share/bash-completion/completions/judge\n"
          "  source <(judge completion zsh)\n",
          {},
          run_completion};
}

}  // namespace judge::cli
