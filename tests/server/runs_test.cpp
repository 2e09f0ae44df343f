#include "server/fixture.hpp"
#include "support/tools.hpp"

namespace judge::test {
namespace {

class Runs : public Served {
 protected:
  Answer start_run(const std::string& script, const Json& more = Json::object(),
                   const std::string& query = "?wait=true") const {
    Json body{{"problem", "twice"}, {"language", "bash"}, {"source", script}};
    body.update(more);
    return server.post("/v1/runs" + query, body);
  }

  Json result_of(const std::string& script, const Json& more = Json::object()) const {
    return start_run(script, more).json()["result"];
  }
};

TEST_F(Runs, MeetOnlyTheSamplesOrTheCallersOwnInputAndAreNoSubmissions) {
  server.start();
  EXPECT_EQ(result_of(kWrongOnLarge)["verdict"], "AC");
  const Json tests = result_of("echo 5; echo why >&2")["tests"];
  ASSERT_EQ(tests.size(), 1);
  for (const auto& [key, value] : std::map<std::string, std::string>{{"verdict", "WA"},
                                                                     {"input", "1\n"},
                                                                     {"answer", "2\n"},
                                                                     {"output", "5\n"},
                                                                     {"error_output", "why\n"}})
    EXPECT_EQ(tests[0][key], value);
  const Json own = result_of("read n && echo $((2 * n))", {{"input", "21"}})["tests"][0];
  EXPECT_EQ(own["output"], "42\n");
  EXPECT_EQ(own["answer"], nullptr);
  EXPECT_EQ(result_of("exit 3", {{"input", ""}})["verdict"], "RE");
  EXPECT_EQ(result_of("seq 100000", {{"input", ""}})["tests"][0]["is_cut"], true);
  EXPECT_THAT(result_of("if")["compile_log"].get<std::string>(), HasSubstr("syntax error"));

  const std::string id = start_run(kRight).json()["id"];
  EXPECT_EQ(server.get("/v1/submissions").json()["submissions"].size(), 0);
  EXPECT_EQ(server.get("/v1/submissions/" + id).status, 404);
  EXPECT_EQ(server.get("/v1/runs/" + submit(kRight)).status, 404);
}

TEST_F(Runs, NeverShowWhatASecretGraderWrites) {
  server.line.files.write_all(
      "problems/task",
      {{"task.yaml", "name: task\ntime_limit: 1\nmemory_limit: 64\ninfile: ''\noutfile: ''"},
       {"gen/GEN", "#ST: 0\n#COPY: input/input0.txt\n#ST: 100\n#COPY: input/input1.txt\n"},
       {"input/input0.txt", "1"},
       {"input/input1.txt", "2"},
       {"output/output0.txt", "sesame 2"},
       {"output/output1.txt", "sesame 4"},
       {"sol/grader.c", "int puts(const char*); int main() { puts(\"sesame\"); }"}});
  server.start();
  EXPECT_THAT(server.get("/v1/problems/task").json().dump(),
              AllOf(HasSubstr("has_secret_grader"), Not(HasSubstr("sesame"))));
  EXPECT_EQ(start_run("", {{"problem", "task"}, {"language", "c"}, {"input", "1"}}).json()["code"],
            "no-own-input");
}

TEST_F(Runs, TakeThePackagesPythonUnlessALanguageIsStated) {
  if (const std::string missing = missing_tool_for("pypy"); !missing.empty())
    GTEST_SKIP() << missing;
  server.line.files.write_all("problems/fast", {{"problem.yaml", "limits: {time_limit: 5}"},
                                                {"generators/generators.yaml", ""},
                                                {"data/secret/1.in", "1"},
                                                {"data/secret/1.ans", "2"}});
  server.start();
  EXPECT_EQ(server.get("/v1/problems/fast").json()["preferred_languages"]["python"], "pypy");
  const auto output_in = [&](const std::string& language) {
    return result_of("import sys\nprint(sys.implementation.name)",
                     {{"problem", "fast"},
                      {"language", language},
                      {"file_name", "a.py"},
                      {"input", ""}})["tests"][0]["output"];
  };
  EXPECT_EQ(output_in(""), "pypy\n");
  EXPECT_EQ(output_in("python"), "cpython\n");
}

TEST_F(Runs, FollowTheKindOfTheProblem) {
  server.line.files.write_all(
      "problems",
      {{"add.yaml",
        "function: {name: add, arguments: {a: int, b: int}, returns: int}\ntests: [{input: "
        "\"1\\n2\", answer: 3}]"},
       {"talk/judge.yaml",
        "interactor: {program: talk.sh, protocol: exit-code}\ngroups: [{name: samples, sample: "
        "true, tests: [{input: 1}]}]"},
       {"talk/talk.sh", "echo hello; read reply"}});
  server.start();
  const std::string add = "def add(a, b):\n  return a + b\n";
  EXPECT_EQ(result_of(add, {{"problem", "add"},
                            {"language", "python"},
                            {"input", "4\r\n5"}})["tests"][0]["output"],
            "9\n");
  EXPECT_THAT(
      result_of(add, {{"problem", "add"}, {"language", "python"}, {"input", "4"}})["message"]
          .get<std::string>(),
      HasSubstr("2 arguments"));
  EXPECT_EQ(start_run(add, {{"problem", "add"}}).json()["code"], "no-samples");
  EXPECT_THAT(
      result_of("read a; echo bye", {{"problem", "talk"}})["tests"][0].value("transcript", ""),
      HasSubstr("hello"));
  EXPECT_EQ(start_run("", {{"problem", "talk"}, {"input", "1"}}).json()["code"], "no-own-input");
  EXPECT_EQ(server.get("/v1/problems/add").json()["pass_fail"], true);
  EXPECT_EQ(server.get("/v1/problems/twice").json()["pass_fail"], false);
}

TEST_F(Runs, AreLimitedForEachCaller) {
  const std::string other = server.add_token("bob", "submitter");
  server.token = server.add_token("ann", "submitter");
  server.start({"--run-limit", "1"});
  const std::string id = start_run(kWaitsOnSmall, {{"input", "3"}}, "").json()["id"];
  EXPECT_EQ(start_run(kRight).json()["code"], "run-in-progress");
  wake(server.daemon());
  EXPECT_EQ(server.get("/v1/runs/" + id + "?wait=true").json()["result"]["tests"][0]["output"],
            "6\n");
  EXPECT_EQ(start_run(kRight).json()["code"], "too-many-runs");
  EXPECT_EQ(outcome_of(submit(kRight)), "AC 100");

  server.token = other;
  EXPECT_EQ(server.get("/v1/runs/" + id).status, 404);
  EXPECT_EQ(start_run(kRight, {{"input", std::string(kMiB + 1, '1')}}).json()["field"], "input");
  EXPECT_EQ(start_run(kRight, {{"problem", "none"}}).status, 404);
  EXPECT_EQ(start_run(kRight).status, 201);
  EXPECT_THAT(contract.seen(), testing::IsSupersetOf(contract.described("runs")));
}

}  // namespace
}  // namespace judge::test
