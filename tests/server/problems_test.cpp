#include "server/fixture.hpp"
#include "support/packages.hpp"
#include "support/zip.hpp"

namespace judge::test {
namespace {

using Problems = Served;

/// Without what differs from run to run, and what only the service adds.
Json comparable(Json document) {
  Json graded = document.at("submissions").at(0);
  for (Json& test : graded.at("tests")) {
    for (const char* key : {"cpu_ms", "wall_ms", "memory_kib", "sample", "input", "answer",
                            "output", "error_output", "excerpts"})
      test.erase(key);
  }
  return {document["version"], document["problem"], document["sandbox"], document["limits"],
          graded};
}

struct UploadedFormat {
  const char* name;
  Files files;
  std::string program = kTwiceBelowTen;
};

class Uploaded : public Served, public testing::WithParamInterface<UploadedFormat> {};

TEST_P(Uploaded, GivesTheResultThatTheCommandLineGives) {
  server.start();
  const std::string archive = zip_of(GetParam().files);
  const Answer answer = upload("package", archive);
  ASSERT_EQ(answer.status, 201) << answer.body;
  server.line.files.write("package.zip", archive);
  server.line.files.write("a.c", GetParam().program);
  const Json expected = Json::parse(server.line.run({"grade", "--json", "package.zip", "a.c"}).out);
  const std::string id = server.submit("package", "a.c", GetParam().program);
  const Json result = server.get("/v1/submissions/" + id + "/result?wait=true&view=full").json();
  EXPECT_EQ(comparable(result), comparable(expected));
  EXPECT_THAT(result["submissions"][0]["verdict"], testing::AnyOf("AC", "WA", "PC"));
  EXPECT_EQ(answer.json()["problem"]["max_score"], expected["submissions"][0]["max_score"]);
}

INSTANTIATE_TEST_SUITE_P(
    Formats, Uploaded,
    testing::Values(
        UploadedFormat{"Legacy", kLegacyScoring}, UploadedFormat{"Graders", kLegacyGraders},
        UploadedFormat{"Modern", kModernScoring}, UploadedFormat{"Interactive", kModernInteractive},
        UploadedFormat{"Polygon", kPolygon}, UploadedFormat{"Dmoj", kDmoj},
        UploadedFormat{"LibraryChecker", kLibraryChecker},
        UploadedFormat{"Pairs", with_tests({}, {{"1", 1}, {"2 [b]", 2}, {"한글*", 3}, {"10", 10}})},
        UploadedFormat{"Drawn",
                       {{"top/p/judge.yaml",
                         "reference: ../shared/r.c\ninput: [{n: {int: 1..20}}]\n"
                         "tests: [{random: {}, count: 9}]"},
                        {"top/shared/r.c", kTwice}}}),
    kByName);

TEST_F(Problems, AnUploadCannotNameAFileOutsideItself) {
  const std::string secret = server.line.files.write("outside/secret.sh", "echo 1212121212121\n");
  const std::string folder = server.line.files / "outside";
  server.start();
  const std::string test = "tests: [{input: 1, answer: 2}]\n";
  const std::string up = repeat("../", 20);
  for (const std::string& path : {secret, up + secret.substr(1), "*/" + up + secret.substr(1),
                                  "./" + up + folder.substr(1) + "/*", folder, folder + "/none"}) {
    for (const std::string& text :
         Words{"tests: [{files: '@'}]", "tests: [{input: 1, answer: 2, work_files: '@'}]",
               test + "reference: '@'", test + "validator: '@'", test + "generators: {g: '@'}",
               test + "checker: {program: '@', protocol: icpc}", test + "statement: '@'",
               test + "interactor: {program: {path: '@'}, protocol: icpc}", test + "include: '@'",
               test + "submissions: {'@': AC}"}) {
      const std::string yaml = replace_all(text, "@", path);
      const bool is_zipped = path == secret || path.starts_with("..");
      const Answer answer = upload("p", is_zipped ? zip_of({{"judge.yaml", yaml}}) : yaml);
      EXPECT_THAT(answer.json()["error"],
                  AllOf(HasSubstr("judge.yaml:"), HasSubstr("outside the package")))
          << yaml;
    }
  }
  EXPECT_EQ(server.get("/v1/problems/p").status, 404);
}

TEST_F(Problems, AnUploadCannotIncludeOrLinkToAFileOutsideItself) {
  const std::string header = server.line.files.write("outside/secret.h", "1212121212121\n");
  server.start();
  const std::string yaml = "reference: r.c\ngroups: [{name: s, sample: true, tests: [{input: 1}]}]";
  for (const std::string& path : {header, repeat("../", 20) + header.substr(1)}) {
    const std::string program =
        "#include <stdio.h>\nint main() { printf(\"%ld\",\n#include \"" + path + "\"\n); }";
    const Answer answer = upload("p", zip_of({{"judge.yaml", yaml}, {"r.c", program}}));
    EXPECT_EQ(answer.status, 422);
    EXPECT_THAT(answer.body, AllOf(HasSubstr("does not compile"), Not(HasSubstr("1212121212121"))));
  }

  const Scratch& files = server.line.files;
  files.write_all("linked", {{"judge.yaml", "tests: [{files: 1.in}]"}, {"1.ans", "1"}});
  fs::create_symlink(header, files / "linked/1.in");
  server.line.program = "tar";
  ASSERT_EQ(server.line.run({"cf", "linked.tar", "linked"}).exit_code, 0);
  EXPECT_THAT(upload("p", files.read("linked.tar")).json()["error"], HasSubstr("the link"));
  EXPECT_THAT(upload("p", zip_of({{"../judge.yaml", kTwiceProblem}})).json()["error"],
              HasSubstr("outside"));
}

TEST_F(Problems, AStatementShowsNoFigureThatItsPackageMayNotRead) {
  const Scratch& files = server.line.files;
  files.write_all("private", {{"statement.tex", "\\includegraphics{photo}\\input{diary}"},
                              {"photo.png", "PNG"},
                              {"diary.tex", "1212121212121"}});
  files.write("problems/p/judge.yaml",
              "statement: ../../private/statement.tex\ntests: [{input: 1, answer: 1}]");
  server.start({"--allow-path", "private/statement.tex"});
  const Json statement = server.get("/v1/problems/p").json().at("statement");
  EXPECT_THAT(statement["files"], IsEmpty());
  EXPECT_THAT(statement["html"], Not(HasSubstr("1212121212121")));
  server.stop(SIGTERM);
  server.start({"--allow-path", "private"});
  EXPECT_EQ(server.get("/v1/problems/p/files/photo.png").body, "PNG");
}

TEST_F(Problems, AStatementTakesNoValueThroughALinkOutOfItsPackage) {
  const Scratch& files = server.line.files;
  files.write_all("problems/p",
                  {{"judge.yaml", "statement: task.md\ntests: [{input: 1, answer: 1}]"},
                   {"task.md", "@{keyword.statement} @{param.key}"}});
  fs::create_symlink(files.write("private.toml", "[params]\nkey = 'hidden'"),
                     files / "problems/p/info.toml");
  server.start();
  EXPECT_EQ(server.get("/v1/problems/p").json().at("statement")["html"], "<p>Statement key</p>");
}

TEST_F(Problems, AFailedUploadKeepsTheProblemAsItWas) {
  server.start();
  upload("own", kTwiceProblem);
  const std::string before = server.get("/v1/problems/own").body;
  EXPECT_THAT(upload("own", "limits: {time_limt: 1}\ntests: [{input: 1}]").json()["error"],
              testing::StartsWith("own/judge.yaml:1:10: unknown key"));
  const std::string archive = zip_of({{"judge.yaml", kTwiceProblem}});
  EXPECT_EQ(upload("own", archive.substr(0, archive.size() / 2)).status, 422);
  EXPECT_EQ(upload("own", "").status, 400);
  for (const char* id : {"..", "a%2Fb", "a%00", "a%20b"})
    EXPECT_EQ(upload(id, archive).status, 400);
  EXPECT_EQ(server.get("/v1/problems/own").body, before);
  EXPECT_TRUE(eventually([&] { return fs::is_empty(server.line.files / "data/scratch"); }));
}

TEST_F(Problems, TheFolderIsReadAtEachStartAndOneBadProblemStopsNoOther) {
  const Scratch& files = server.line.files;
  files.write(".judge-root", "");
  files.write("right.sh", kRight);
  files.write("problems/far/judge.yaml", "reference: ../../right.sh\ntests: [{input: 4}]");
  files.write("problems/bad/judge.yaml", "tests: [{input: 4}]");
  files.write("problems/packed.zip", zip_of({{"judge.yaml", kTwiceProblem}}));
  files.write("problems/README.md", "");
  server.start();
  upload("own", kTwiceProblem);
  const auto ids = [&] { return column(server.get("/v1/problems").json()["problems"], "id"); };
  EXPECT_THAT(ids(), ElementsAre("far", "own", "packed", "twice"));
  EXPECT_THAT(server.daemon().log(),
              HasSubstr("problems/bad is not served: problems/bad/judge.yaml:1"));
  EXPECT_EQ(outcome_of(server.submit("far", "a.sh", kRight)), "AC 100");
  const Json revision = server.get("/v1/problems/twice").json()["revision"];

  server.stop(SIGTERM);
  files.write("right.sh", "echo 0");
  fs::rename(files / "problems/packed.zip", files / "problems/own.zip");
  server.start();
  EXPECT_THAT(ids(), ElementsAre("far", "own", "twice"));
  EXPECT_EQ(server.get("/v1/problems/own").json()["origin"], "upload");
  EXPECT_EQ(server.get("/v1/problems/twice").json()["revision"], revision);
  EXPECT_EQ(outcome_of(server.submit("far", "a.sh", kRight)), "WA 0");
}

TEST_F(Problems, TheCheckerRulesAndNotAModuleThatItImports) {
  server.start();
  for (const std::string module : {"util", "main"}) {
    const Answer answer =
        upload("p", zip_of({{"judge.yaml",
                             "checker: {program: check.py, protocol: testlib}\n"
                             "tests: [{input: 1, answer: 2}]"},
                            {"check.py", "import sys\nfrom " + module +
                                             " import same\n"
                                             "sys.exit(0 if same(*sys.argv[2:4]) else 1)"},
                            {module + ".py",
                             "def same(a, b): return open(a).read() == open(b).read()\n"
                             "if __name__ == '__main__': pass"}}));
    ASSERT_EQ(answer.status / 100, 2) << answer.body;
    EXPECT_EQ(outcome_of(server.submit("p", "a.sh", "echo 3")), "WA 0");
    EXPECT_EQ(outcome_of(server.submit("p", "a.sh", kRight)), "AC 100");
  }
}

TEST_F(Problems, HiddenFilesAreKept) {
  server.start();
  const std::string test = "\ntests: [{input: 1, answer: 2}]";
  upload("kept", zip_of({{"judge.yaml", "include: {bash: {files: [g/.factor]}}" + test},
                         {"g/.factor", "2"}}));
  EXPECT_EQ(outcome_of(server.submit("kept", "a.sh", "cat \"$(dirname \"$0\")/.factor\"")),
            "AC 100");
  upload("strict", zip_of({{"judge.yaml", "checker: {program: c.c, protocol: testlib}" + test},
                           {"c.c", "#include \".h.h\"\nint main() { return RULING; }"},
                           {".h.h", "#define RULING 1"}}));
  EXPECT_EQ(outcome_of(server.submit("strict", "a.sh", kRight)), "WA 0");
}

TEST_F(Problems, TheSameUploadHasTheSameRevision) {
  server.start();
  const auto revision_with = [&](const std::string& checker) {
    const std::string yaml =
        "checker: {program: c.sh, protocol: testlib}\n"
        "tests: [{input: 1, answer: 2}]";
    return upload("p", zip_of({{"judge.yaml", yaml}, {"c.sh", checker}}))
        .json()
        .at("problem")
        .at("revision");
  };
  const Json first = revision_with("exit 0");
  EXPECT_NE(revision_with("exit 1"), first);
  EXPECT_EQ(revision_with("exit 0"), first);
}

TEST_F(Problems, AJavaClassWhoseNameFitsNoFileIsACompileError) {
  server.start();
  EXPECT_EQ(
      outcome_of(server.submit("twice", "a.java", "public class " + repeat("A", 300) + " {}")),
      "CE 0");
}

TEST_F(Problems, AFunctionProblemIsGradedThroughItsDriver) {
  server.start();
  upload("sum",
         "function: {name: total, arguments: {values: 'int[]'}, returns: long}\n"
         "tests: [{input: '[1, 2]', answer: 3}]");
  EXPECT_EQ(server.get("/v1/problems/sum").json()["function"]["arguments"][0]["type"], "int[]");
  EXPECT_THAT(server.get("/v1/problems/sum").json()["languages"].get<Words>(),
              AllOf(testing::Contains("python"), Not(testing::Contains("bash"))));
  EXPECT_EQ(outcome_of(server.submit("sum", "a.py", "def total(v): return sum(v)")), "AC 100");
}

TEST_F(Problems, AClassIsDescribedInEachLanguageThatCanWriteIt) {
  server.line.files.write("config/drivers/judge_bash.sh", R"(# ---
# types: {native: {int: integer, void: nothing}}
# ---)");
  server.start();
  upload("box", R"(languages: [python, bash, pascal]
class: {name: Box, constructor: {size: int}, methods: {get: {returns: string}}}
tests: [{input: "[\"Box\", \"get\"]\n[[1], []]", answer: [null, a]}])");
  const nlohmann::json box = server.get("/v1/problems/box").json();
  EXPECT_THAT(box["languages"].get<Words>(), ElementsAre("python", "pypy"));
  EXPECT_EQ(box["function"]["arguments"][0]["name"], "size");
  EXPECT_EQ(box["function"]["methods"][0]["returns"], "string");
  const nlohmann::json& starter = box["function"]["starters"]["pypy"];
  EXPECT_THAT(starter.value("signature", ""), HasSubstr("def get(self) -> str"));
  EXPECT_EQ(outcome_of(server.submit("box", "a.py", starter.value("code", ""))), "WA 0");
}

}  // namespace
}  // namespace judge::test
