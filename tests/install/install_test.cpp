#include <algorithm>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

class Installed : public testing::Test {
 protected:
  void SetUp() override {
    const Finished result = tool("cmake", {"--install", build, "--prefix", cli.files / "usr"});
    ASSERT_EQ(result.exit_code, 0) << result.err;
  }

  Finished tool(const fs::path& program, const Words& arguments) {
    cli.program = program;
    return cli.run(arguments);
  }

  bool has(const std::string& program) {
    return tool("sh", {"-c", "command -v " + program}).exit_code == 0;
  }

  void expect_completions(const std::string& shell, const std::string& set_up) {
    cli.files.write("sums/judge.yaml", "");
    cli.files.write("summary.txt", "");
    std::map<std::string, std::string> lines{
        {"gra", "grade"},
        {"--vers", "--version"},
        {"help mut", "help mutate"},
        {"grade sums/j", "grade sums/judge.yaml"},
        {"grade sums --language pasc", "grade sums --language pascal"},
        {"grade sums --language=pasc", "grade sums --language=pascal"},
        {"grade sums --report summ", "grade sums --report summary.txt"},
        {"grade sums -j summ", "grade sums -j summ"},
        {"generate --out sum", "generate --out sums"},
        {"generate --transc", "generate --transc"},
        {"export --icpc-version le", "export --icpc-version legacy"},
        {"run a.py -- --jso", "run a.py -- --jso"},
        {"cache cl", "cache clean"}};
    for (const cli::Command& command : cli::all_commands()) {
      const cli::Option longest =
          std::ranges::max(cli::options_of(command), {},
                           [](const cli::Option& option) { return option.name.size(); });
      const std::string line = command.name + ' ' + longest.spellings()[0];
      lines[line.substr(0, line.size() - 1)] = line;
    }
    Words arguments{"-f", source_folder() / "tests/install/type.zsh", shell, set_up};
    for (const auto& line : lines) arguments.push_back(line.first);
    const Finished result = tool("zsh", arguments);
    const Words typed = split(trim(result.out), '\n');
    ASSERT_EQ(typed.size(), lines.size()) << result.err;
    auto got = typed.begin();
    // A shell may leave a / after a folder, and a = after an option with a value.
    for (const auto& line : lines)
      EXPECT_THAT(*got++, testing::AnyOf(line.second, line.second + '/', line.second + '='));
  }

  const fs::path build = judge_binary().parent_path().parent_path();
  CommandLine cli;
};

TEST_F(Installed, StartsAndGradesAProblemAwayFromTheCheckout) {
  ASSERT_EQ(tool("usr/bin/judge", {"new", "sums"}).exit_code, 0);
  const Finished result = tool("usr/bin/judge", {"grade", "sums", "sums/submissions/sum.py"});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

TEST_F(Installed, TheManualPageHasEveryCommandOptionAndExample) {
  if (!has("groff")) GTEST_SKIP() << "groff is not installed";
  const Finished page = tool(
      "groff", {"-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=400n", "usr/share/man/man1/judge.1"});
  EXPECT_EQ(page.err, "");
  for (const cli::Command& command : cli::all_commands()) {
    const std::string section = page.out.substr(page.out.find(cli::usage_of(command) + '\n'));
    const std::string options = section.substr(0, section.find("Examples:"));
    for (const cli::Option& option : command.options)
      EXPECT_THAT(options, AllOf(HasSubstr(option.spellings()[0]), HasSubstr(option.help)));
    for (const std::string& line : split(command.examples, '\n'))
      EXPECT_THAT(section, HasSubstr(std::string(trim(line))));
  }
}

TEST_F(Installed, BashCompletes) {
  if (!has("zsh")) GTEST_SKIP() << "zsh, which plays the terminal, is not installed";
  expect_completions("bash --norc -i", "source usr/share/bash-completion/completions/judge");
}

TEST_F(Installed, ZshCompletesFromItsPathAndWhenSourced) {
  if (!has("zsh")) GTEST_SKIP() << "zsh is not installed";
  const std::string start = "autoload compinit; compinit -u -D";
  expect_completions("zsh -f -i", "fpath+=($PWD/usr/share/zsh/site-functions); " + start);
  expect_completions("zsh -f -i", start + "; source <(usr/bin/judge completion zsh)");
}

TEST_F(Installed, TheDebHasItsLibrariesAndDebiansLayout) {
  if (!has("dpkg-shlibdeps") || !has("file")) GTEST_SKIP() << "dpkg-dev or file is not installed";
  const Finished packed = tool("cpack", {"--config", build / "CPackConfig.cmake"});
  ASSERT_EQ(packed.exit_code, 0) << packed.err;
  EXPECT_THAT(tool("sh", {"-c", "dpkg-deb --field judge_*.deb Depends"}).out,
              AllOf(HasSubstr("libseccomp"), HasSubstr("libyaml-cpp"), Not(HasSubstr("-dev"))));
  EXPECT_THAT(tool("sh", {"-c", "dpkg-deb --contents judge_*.deb"}).out,
              AllOf(HasSubstr("./usr/bin/judge\n"), HasSubstr("./usr/share/man/man1/judge.1.gz\n"),
                    HasSubstr("./usr/share/zsh/vendor-completions/_judge\n")));
}

}  // namespace
}  // namespace judge::test
