#include "base/text.hpp"
#include "support/packages.hpp"
#include "support/zip.hpp"

namespace judge::test {
namespace {

class OutputOnly : public Package {
 protected:
  OutputOnly() {
    set({{"judge.yaml", R"(output_only: true
reference: right.c
limits: {output: 1 MiB}
groups:
  - {name: small, points: 40, score: sum, tests: [{input: "1"}, {input: "2"}]}
  - {name: large, points: 60, tests: [{name: big-10, input: "20"}]}
submissions: {half: {score: 20}})"},
         {"right.c", kTwice},
         {"half/2.out", "4\n"}});
  }

  [[nodiscard]] Finished graded(const Files& files) const {
    fs::remove_all(cli.files / "mine");
    cli.files.write_all("mine", files);
    return cli.run({"grade", "--json", "problem", "mine"});
  }

  [[nodiscard]] std::string score_of(const Files& files) const {
    return graded(files).at("/submissions/0/score");
  }
};

TEST_F(OutputOnly, NeedsNoOutputForASampleButChecksOneThatIsThere) {
  for (const char* points : {"", "points: 100, "}) {
    set({{"judge.yaml", fmt::format(R"(output_only: true
groups:
  - {{name: samples, sample: true, tests: [{{input: "1", answer: "2"}}]}}
  - {{name: all, {}tests: [{{input: "2", answer: "4"}}, {{input: "3", answer: "6"}}]}})",
                                    points)}});
    const auto verdict = [&](const Files& files) {
      return graded(files).at("/submissions/0/verdict");
    };
    EXPECT_EQ(verdict({{"1.out", "4"}, {"2.out", "6"}}), "AC");
    EXPECT_EQ(verdict({{"1.out", "4"}}), "WA");
    EXPECT_EQ(verdict({{"1.out", "4"}, {"2.out", "6"}, {"samples/1.out", "3"}}), "WA");
  }
}

TEST_F(OutputOnly, FindsEachTestsFileByItsName) {
  EXPECT_EQ(score_of({{"01.out", "2"}, {"02.out", "4"}, {"big-10.out", "40"}}), "100");
  EXPECT_EQ(
      score_of({{"output_1.txt", "2"}, {"small/02.ans", "4"}, {"out/twice.Big010.txt", "40"}}),
      "100");
  EXPECT_EQ(score_of({{"1.out", "2"},
                      {"old/1.out", "3"},
                      {"1.in", "1"},
                      {"input2.txt", "4"},
                      {"2.c", kTwice}}),
            "20");
  EXPECT_EQ(score_of({{"1.out", encode("2\r\n", "UTF-16")},
                      {"2.out",
                       "\xef\xbb\xbf"
                       "4\r\n"}}),
            "40");
}

TEST_F(OutputOnly, SaysWhatIsMissingOrInDoubt) {
  const Finished partial = graded({{"2.out", "4"}});
  EXPECT_EQ(partial.at("/submissions/0/verdict"), "WA");
  EXPECT_THAT(partial.at("/submissions/0/tests/0/message"),
              HasSubstr("name its file small-01.out"));
  EXPECT_THAT(graded({{"1.out", "2"}, {"01.txt", "2"}}).at("/submissions/0/compile_log"),
              HasSubstr("are both named as the output of small/01"));
  EXPECT_THAT(graded({{"a.out", "2"}}).at("/submissions/0/compile_log"),
              HasSubstr("no file is named as the output of a test"));
  EXPECT_EQ(graded({{"1.out", repeat("2 ", kMiB)}}).at("/submissions/0/verdict"), "OLE");
}

TEST_F(OutputOnly, TakesAnArchiveOneFileOrAProgram) {
  cli.files.write("all.zip", zip_of({{"mine/1.out", "2"}, {"mine/big10.out", "40"}}));
  cli.files.write_all(".", {{"02.out", "4"}, {"small.c", kTwiceBelowTen}});
  const Finished result = cli.run({"grade", "--json", "problem", "all.zip", "02.out", "small.c"});
  EXPECT_THAT(result.each("/submissions", "score"), ElementsAre("80", "20", "40"));
}

TEST_F(OutputOnly, FollowsNoLinkToAnAnswer) {
  cli.files.write_all("mine", {{"1.out", "2"}});
  fs::create_symlink("../problem/half/2.out", cli.files / "mine/2.out");
  EXPECT_EQ(cli.run({"grade", "--json", "problem", "mine"}).at("/submissions/0/score"), "20");
}

TEST_F(OutputOnly, GradesAClassWithLargeOutputsInArchives) {
  const std::string padded = "40" + repeat(" ", 300 * kKiB);
  cli.files.write("class.zip",
                  zip_of({{"a/work.zip", zip_of({{"big10.out", padded}, {"solve.c", "broken"}})},
                          {"b/1.txt", "2"},
                          {"c/solve.c", kTwice}}));
  const Finished result = cli.run({"grade", "--json", "problem", "--class", "class.zip",
                                   "--feedback", "pages", "--report", "all.html"});
  EXPECT_THAT(result.each("/submissions", "score"), ElementsAre("60", "20", "100")) << result.err;
}

TEST_F(OutputOnly, IsVerifiedAndExportedButNotSearched) {
  EXPECT_THAT(errors(), IsEmpty());
  EXPECT_EQ(cli.run({"export", "problem", "--to", "judge", "--out", "copy"}).exit_code, 0);
  EXPECT_THAT(cli.run({"verify", "--json", "copy"}).each("/submissions", "score"),
              ElementsAre("100", "20"));
  EXPECT_THAT(cli.run({"export", "problem", "--to", "icpc", "--out", "icpc"}).err,
              HasSubstr("output-only"));
  EXPECT_THAT(cli.run({"stress", "problem", "problem/right.c"}).err, HasSubstr("is output-only"));
}

}  // namespace
}  // namespace judge::test
