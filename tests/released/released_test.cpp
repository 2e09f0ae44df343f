// The locks and marks.csv in tests/released/1 were written by the release of that format version
// from the files beside them. None of them may ever change.

#include "support/command_line.hpp"
#include "support/expect.hpp"

namespace judge::test {
namespace {

class Released : public testing::Test {
 protected:
  Released() {
    fs::copy(source_folder() / "tests/released/1", cli.files.path(), fs::copy_options::recursive);
  }

  CommandLine cli;
};

TEST_F(Released, ProblemsGiveTheSameDataAndTheSameLock) {
  for (const std::string problem : {"sums", "longest"}) {
    const std::string lock = cli.files.read(problem + "/judge.lock");
    const Finished checked = cli.run({"generate", problem, "--check"});
    EXPECT_EQ(checked.exit_code, 0) << checked.out << checked.err;
    fs::remove(cli.files / problem / "judge.lock");
    cli.run({"generate", problem});
    EXPECT_EQ(cli.files.read(problem + "/judge.lock"), lock);
  }
}

TEST_F(Released, AnAssignmentAndALanguageGiveTheSameMarks) {
  const Finished graded =
      cli.run({"grade", "assignment.yaml", "--class", "class", "--report", "again.csv"});
  EXPECT_EQ(cli.files.read("again.csv"), cli.files.read("marks.csv")) << graded.err;
}

}  // namespace
}  // namespace judge::test
