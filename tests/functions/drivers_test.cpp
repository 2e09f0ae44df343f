// Each folder of problems/ holds solutions that are named after the verdict that they must get,
// such as wa_cycle.go.

#include <algorithm>

#include "base/text.hpp"
#include "evaluate/kinds.hpp"
#include "formats/load.hpp"
#include "support/command_line.hpp"
#include "support/expect.hpp"
#include "support/tools.hpp"

namespace judge::test {
namespace {

struct DriverLanguage {
  const char* name;
  const char* extension;
  const char* signature;  // a part of that of dropAbove
};

const DriverLanguage kDriverLanguages[] = {
    {"c", ".c", "struct ListNode* dropAbove(struct ListNode* head, int limit)"},
    {"cpp", ".cpp", "ListNode* dropAbove(ListNode* head, int limit)"},
    {"csharp", ".cs", "ListNode DropAbove(ListNode head, int limit)"},
    {"go", ".go", "func dropAbove(head *ListNode, limit int) *ListNode"},
    {"java", ".java", "ListNode dropAbove(ListNode head, int limit)"},
    {"javascript", ".js", "dropAbove = function(head, limit)"},
    {"kotlin", ".kt", "fun dropAbove(head: ListNode?, limit: Int): ListNode?"},
    {"python", ".py", "def dropAbove(self, head: Optional[ListNode], limit: int)"},
    {"rust", ".rs", "fn drop_above(head: Option<Box<ListNode>>, limit: i32)"},
    {"typescript", ".ts", "function dropAbove(head: ListNode | null, limit: number)"},
};

class EachDriver : public testing::TestWithParam<DriverLanguage> {
 protected:
  void SetUp() override {
    if (const std::string missing = missing_tool_for(GetParam().name); !missing.empty())
      GTEST_SKIP() << missing;
  }

  static fs::path problem(const std::string& name) {
    return source_folder() / "tests/functions/problems" / name;
  }

  /// Grades the language's solutions. Returns what was said of each, by its stem.
  Files expect_named_verdicts(const std::string& name) const {
    Words command{"grade", problem(name), "--json"};
    for (const auto& file : fs::directory_iterator(problem(name))) {
      const bool is_solution = file.path().stem().string().find('_') == 2;
      if (is_solution && file.path().extension() == GetParam().extension)
        command.push_back(file.path());
    }
    const Finished result = cli.run(command);
    EXPECT_LE(result.exit_code, 1) << result.err;
    Files messages;
    for (std::size_t i = 0; i + 3 < command.size(); ++i) {
      const std::string submission = "/submissions/" + std::to_string(i);
      const std::string stem = fs::path(result.at(submission + "/path")).stem();
      messages[stem] = result.at(submission + "/compile_log") + result.at(submission + "/message");
      EXPECT_EQ(lower_case(result.at(submission + "/verdict")), stem.substr(0, 2))
          << stem << ": " << messages[stem];
    }
    return messages;
  }

  std::string verdict_of_stub(const std::string& name) const {
    const std::string file = std::string("stub") + GetParam().extension;
    cli.files.write(file, cli.run({"stub", problem(name), "--language", GetParam().name}).out);
    const Finished result = cli.run({"grade", problem(name), file, "--json"});
    return result.at("/submissions/0/verdict") + ' ' + result.at("/submissions/0/compile_log");
  }

  CommandLine cli;
};

TEST_P(EachDriver, PassesEveryTypeToAClassAndBack) {
  EXPECT_TRUE(expect_named_verdicts("echo").contains("ac_plain"));
  EXPECT_THAT(verdict_of_stub("echo"), testing::StartsWith("WA"));
}

TEST_P(EachDriver, AnswersWithTheChangedArgument) {
  EXPECT_TRUE(expect_named_verdicts("flip_board").contains("ac_plain"));
  EXPECT_THAT(verdict_of_stub("flip_board"), testing::StartsWith("WA"));
}

TEST_P(EachDriver, TakesSolutionsWrittenForProgrammers) {
  EXPECT_TRUE(expect_named_verdicts("programmers").contains("ac_plain"));
}

TEST_P(EachDriver, RejectsATreeWithACycle) {
  EXPECT_THAT(expect_named_verdicts("mirror_tree")["wa_cycle"], HasSubstr("cycle"));
}

TEST_P(EachDriver, TakesListsAndShowsTheSignatureThatFits) {
  Files messages = expect_named_verdicts("drop_above");
  EXPECT_TRUE(messages.contains("ac_own_node"));
  EXPECT_THAT(messages["ce_misfit"], HasSubstr(GetParam().signature));
  // Rust's lists own their nodes, so they have no cycles.
  if (GetParam().name != std::string("rust")) {
    EXPECT_THAT(messages["wa_cycle"], HasSubstr("cycle"));
  }

  const language::Languages languages({});
  evaluate::Context context(languages, {.cache_folder = cli.environment.at("JUDGE_CACHE_DIR"),
                                        .cache_size = kGiB,
                                        .helper = judge_binary()});
  const language::Compilation compiled = context.compiler.compile_for(
      formats::load_problem(problem("drop_above")).judging,
      {problem("drop_above") / (std::string("ac_plain") + GetParam().extension)},
      languages.by_id(GetParam().name));
  const std::vector<std::string_view> inputs{"[3,1]\n2\n", "[]\n0\n", " [ 4 , 5 ] \n\n9\n"};
  EXPECT_THAT(evaluate::call_many(context.executor, compiled.program.value().action({}), inputs),
              ElementsAre("[1]\n", "[]\n", "[4,5]\n"));
}

INSTANTIATE_TEST_SUITE_P(, EachDriver, testing::ValuesIn(kDriverLanguages), kByName);

}  // namespace
}  // namespace judge::test
