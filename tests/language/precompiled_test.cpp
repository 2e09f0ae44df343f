#include "language/precompiled.hpp"

#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

bool takes_shortcut(const std::string& text) {
  return language::can_use_precompiled({.files = {{"a.cpp", text}}, .compiled = {"a.cpp"}},
                                       "all.h");
}

TEST(Precompiled, IsUsedOnlyWhereNothingComesBeforeTheHeader) {
  for (const char* text : {"#include <all.h>", " // a\n/* b\n*/ # include<all.h> // c\nint a;",
                           "#include \"all.h\"\n#define int long"}) {
    EXPECT_TRUE(takes_shortcut(text)) << text;
  }
  for (const char* text :
       {"", "int a;\n#include <all.h>", "#pragma GCC optimize(3)\n#include <all.h>",
        "#define NDEBUG\n#include <all.h>", "// a \\\n#include <all.h>", "/*\n#include <all.h>\n*/",
        "/* *\\\n/ int a; /* */\n#include <all.h>", "#if 0\n#include <all.h>\n#endif"}) {
    EXPECT_FALSE(takes_shortcut(text)) << text;
  }
  EXPECT_FALSE(
      language::can_use_precompiled({.files = {{"a.cpp", "#include <all.h>"}, {"b.cpp", "int b;"}},
                                     .compiled = {"a.cpp", "b.cpp"}},
                                    "all.h"));
}

TEST(Precompiled, ChangesNeitherVerdictsNorErrors) {
  CommandLine cli;
  cli.files.write("config/languages.yaml", "languages: {cpp: {precompile: cassert}}");
  cli.files.write("problem/judge.yaml", "tests: [{input: 1, answer: ''}]");
  const Files programs{
      {"a.cpp", "#include <cassert>\nint main() { assert(__COUNTER__ == 0 && __LINE__ == 2); }"},
      {"b.cpp", "#define NDEBUG\n#include <cassert>\nint main() { assert(false); }"},
      {"c.cpp", "#include <cassert>\n#define NDEBUG\nint main() { assert(false); }"},
      {"d.cpp", "#include <cassert>\nint main() { assert(); }"}};
  const Finished plain = cli.grade(programs);
  EXPECT_THAT(plain.each("/submissions", "verdict"), ElementsAre("AC", "AC", "RE", "CE"));
  cli.run({"cache", "clean"});
  cli.environment["JUDGE_CACHE_SIZE"] = "";
  const Finished quick = cli.grade(programs);
  for (const char* member : {"verdict", "compile_log", "message"})
    EXPECT_EQ(quick.each("/submissions", member), plain.each("/submissions", member));

  int headers = 0;
  for (const auto& file : fs::recursive_directory_iterator(cli.files / "cache"))
    headers += file.path().extension() == ".gch" ? 1 : 0;
  EXPECT_EQ(headers, 1);
}

}  // namespace
}  // namespace judge::test
