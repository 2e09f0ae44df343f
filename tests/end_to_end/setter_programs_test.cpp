#include <fmt/core.h>

#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

class SettersPrograms : public testing::Test {
 protected:
  [[nodiscard]] Finished grade_one() const { return cli.grade({{"one.sh", "echo 1"}}); }

  [[nodiscard]] Finished grade_with_reference(const std::string& name, const std::string& text,
                                              const std::string& more = "") const {
    cli.files.write("problem/" + name, text);
    cli.files.write("problem/judge.yaml",
                    fmt::format("reference: {}\ntests: [{{input: x}}]\n{}", name, more));
    return grade_one();
  }

  CommandLine cli;
};

TEST_F(SettersPrograms, PythonFindsItsModulesHoweverItImportsThem) {
  cli.files.write_all("problem", {{"m.py", "N = 1"},
                                  {"back.py", "import r\nN = r.ONE"},
                                  {"statistics.py", "def mean(values): return 1"},
                                  {"pkg/__init__.py", ""},
                                  {"pkg/n.py", "from .deep import k\nN = k.N"},
                                  {"pkg/deep/k.py", "from m import N"},
                                  {"pkg/one.txt", "1"},
                                  {"bare/n.py", "N = 1"}});
  for (const char* source :
       {"import os, m\nprint(m.N)", "import sys; import m; print(m.N)",
        "import os as o, \\\n  statistics as s\nprint(s.mean([5]))",
        "from pkg import n\nprint(n.N)", "import bare.n\nprint(bare.n.N)",
        "print('#'[1:], end=''); from m import N\nprint(N)",
        "try: import m\nexcept ImportError: pass\nprint(m.N)",
        "import importlib\nprint(importlib.import_module('m').N)",
        "import pkg\nprint(open(pkg.__path__[0] + '/one.txt').read())",
        "ONE = 1\nif __name__ == '__main__':\n  import back\n  print(back.N)"}) {
    const Finished result = grade_with_reference("r.py", source);
    EXPECT_EQ(result.exit_code, 0) << source << '\n' << result.err << result.out;
  }
}

TEST_F(SettersPrograms, JavaScriptFindsItsModules) {
  cli.files.write_all("problem", {{"a.js", "module.exports = require('./lib/b.json')"},
                                  {"lib/b.json", "1"},
                                  {"lib/index.js", "module.exports = 0"}});
  const Finished result =
      grade_with_reference("r.js", "console.log(require('./a') + require('./lib'))");
  EXPECT_EQ(result.exit_code, 0) << result.err;
}

TEST_F(SettersPrograms, NothingIsImportedOrIncludedFromOutsideThePackage) {
  const fs::path secret = cli.files.write("private/secret.py", "classified = 1");
  fs::create_directories(cli.files / "problem");
  fs::create_symlink(secret, cli.files / "problem/statistics.py");
  fs::create_directory_symlink(secret.parent_path(), cli.files / "problem/pkg");
  const Files references{{"link.py", "import statistics\nprint(1)"},
                         {"folder.py", "from pkg import secret\nprint(1)"},
                         {"above.js", "require('../private/secret.py')"},
                         {"above.c", "#include \"../private/secret.py\""},
                         {"absolute.c", fmt::format("#include \"{}\"", secret.string())}};
  for (const auto& [name, text] : references) {
    const Finished result = grade_with_reference(name, text);
    EXPECT_EQ(result.exit_code, 2) << name;
    EXPECT_THAT(result.err, AllOf(HasSubstr("outside the package"), Not(HasSubstr("classified"))));
  }
}

TEST_F(SettersPrograms, RulesOnLanguageAndSizeBindSubmissionsOnly) {
  const std::string reference = "print(1)  # " + repeat("x", 2000);
  for (const char* rule : {"languages: [bash]", "limits: {code: 1 KiB}"}) {
    EXPECT_EQ(grade_with_reference("r.py", reference, rule).exit_code, 0) << rule;
    EXPECT_EQ(cli.run({"verify", "--json", "problem"}).at("/submissions/0/verdict"), "AC") << rule;
    EXPECT_EQ(cli.grade({{"copy.py", reference}}).at("/submissions/0/verdict"), "CE") << rule;
  }
}

TEST_F(SettersPrograms, BytesThatAreNotUtf8AreRefusedInCode) {
  cli.files.write("problem/p.py", "print(len('Gr\xf6\xdf') - 3)\n");
  for (const char* role :
       {"reference: p.py\ntests: [{input: x}]",
        "generators: {g: p.py}\ntests: [{run: g, answer: 1}]",
        "validator: p.py\ntests: [{input: x, answer: 1}]",
        "checker: {program: p.py, protocol: testlib}\ntests: [{input: x, answer: 1}]"}) {
    cli.files.write("problem/judge.yaml", role);
    const Finished result = grade_one();
    EXPECT_EQ(result.exit_code, 2) << role;
    EXPECT_THAT(result.err, AllOf(HasSubstr("p.py:1:14"), HasSubstr("--encoding")));
    EXPECT_EQ(cli.grade({{"one.sh", "echo 1"}}, {"--encoding", "windows-1252"}).exit_code, 0);
  }
  EXPECT_EQ(grade_with_reference("r.py", "print(\n'''# \xf6''')").exit_code, 2);
  EXPECT_THAT(grade_with_reference("r.c", "int gr\xf6; oops").err,
              AllOf(HasSubstr("does not compile"), HasSubstr("not UTF-8")));
}

TEST_F(SettersPrograms, BytesThatAreNotUtf8AreHarmlessInComments) {
  const Files references{{"r.py", "\"\"\"Gr\xf6\xdf\n\"\"\"\nprint('1')  # it's \xf6\n"},
                         {"r.js", "/* \xf6\n\xdf */ console.log('1') // \xf6"},
                         {"r.sh", "echo 1 # \xf6"}};
  for (const auto& [name, text] : references)
    EXPECT_EQ(grade_with_reference(name, text).exit_code, 0) << name;
}

}  // namespace
}  // namespace judge::test
