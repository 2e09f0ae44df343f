#include "base/base64.hpp"
#include "server/fixture.hpp"
#include "support/cluster.hpp"
#include "support/zip.hpp"

namespace judge::test {
namespace {

class ServedText : public Served {
 protected:
  ServedText() {
    server.line.files.write("problems/size/judge.yaml", "tests: [{input: 1, answer: Größe}]");
  }

  static Json form_of(const std::string& source, const Json& encoding = nullptr) {
    Json form{{"problem", "size"}, {"file_name", "a.py"}, {"source_base64", to_base64(source)}};
    if (!encoding.is_null()) form["encoding"] = encoding;
    return form;
  }

  [[nodiscard]] Json judged(const Json& form) const {
    return server.await(server.post("/v1/submissions", form).json().at("id"));
  }

  [[nodiscard]] std::string text_of(const Json& submission) const {
    return server
        .get("/v1/submissions/" + submission["id"].get<std::string>() + "/source?decoded=true")
        .body;
  }

  static std::string korean_package(const char* yaml_encoding,
                                    const char* checker_encoding = "CP949") {
    return zip_of(
        {{"judge.yaml", encode("name: 인사\nstatement: problem.tex\n"
                               "checker: {program: check.py, protocol: testlib}\n"
                               "include: {python: {files: [words.py]}}\n"
                               "tests: [{input: 1, answer: 안녕}]",
                               yaml_encoding)},
         {"problem.tex", encode("통나무 \\input{more}", "CP949")},
         {"more.tex", encode("옮기기", "CP949")},
         {"check.py",
          encode("import sys\nsys.exit(open(sys.argv[2]).read() != '안녕\\n')", checker_encoding)},
         {"words.py", encode("HELLO = '안녕'", "CP949")}});
  }

  const std::string western = encode("print('Größe')", "CP1252");
};

TEST_F(ServedText, ASourceIsReadInTheEncodingThatComesWithIt) {
  server.start();
  const Json named = judged(form_of(western, "windows-1252"));
  EXPECT_EQ(named["verdict"], "AC");
  EXPECT_EQ(text_of(named), "print('Größe')");
  EXPECT_EQ(judged(form_of("print('Größe')", "cp949"))["verdict"], "AC");
  const Json declared = judged(form_of("# coding: cp1252\n" + western, "cp949"));
  EXPECT_EQ(declared["verdict"], "AC");
  EXPECT_THAT(text_of(declared), HasSubstr("Größe"));
  for (const std::string& name : Words{"klingon", "../x", std::string("cp949\0x", 7)}) {
    const Answer refused = server.post("/v1/submissions", form_of(western, name));
    EXPECT_EQ(refused.status, 422);
    EXPECT_THAT(refused.json()["error"], testing::StartsWith("encoding: "));
  }
}

TEST_F(ServedText, AFailedSourceThatIsNotUtf8SaysSo) {
  server.start();
  const Json report = judged(form_of(western))["result"]["submissions"][0];
  EXPECT_EQ(report["verdict"], "WA");
  EXPECT_THAT(report.at("notes").at(0), AllOf(HasSubstr("a.py:1:10: this file is not UTF-8"),
                                              HasSubstr("send \"encoding\"")));
  const Json commented = judged(form_of("print('Gr\\xf6\\xdfe')  # " + western));
  EXPECT_EQ(commented["verdict"], "AC");
  EXPECT_THAT(commented.dump(), Not(HasSubstr("UTF-8")));
}

TEST_F(ServedText, ASourceKeepsTheEncodingThatTheServerHadWhenItCame) {
  const auto send = [&](const Json& form) {
    return server.send({"POST", "/v1/submissions", {{"Idempotency-Key", "k"}}, form.dump()});
  };
  server.start({"--encoding", "windows-1252"});
  const std::string id = send(form_of(western)).json().at("id");
  EXPECT_EQ(outcome_of(id), "AC 100");
  server.stop(SIGTERM);
  server.start({"--encoding", "cp949"});
  server.post("/v1/submissions/" + id + "/rejudge", {});
  EXPECT_EQ(outcome_of(id), "AC 100");
  EXPECT_EQ(send(form_of(western)).status, 200);
  EXPECT_EQ(send(form_of(western, "cp437")).status, 422);
}

TEST_F(ServedText, AnUploadIsReadInTheServersEncodingAndJudgedAlikeByEveryWorker) {
  if (TestNats::find().empty()) GTEST_SKIP() << "nats-server is not installed";
  TestNats nats;
  TestWorker worker;
  nats.start();
  server.start({"--encoding", "cp949", "--nats", nats.url()});
  worker.start(nats, {"--encoding", "windows-1252"});
  EXPECT_THAT(upload("hello", korean_package("CP949")).json().at("warnings"), IsEmpty());
  const Json problem = server.get("/v1/problems/hello").json();
  EXPECT_EQ(problem["name"], "인사");
  EXPECT_THAT(problem["statement"]["html"], HasSubstr("통나무 옮기기"));
  EXPECT_EQ(outcome_of(server.submit("hello", "a.py", "import words\nprint(words.HELLO)")),
            "AC 100");
  EXPECT_EQ(judged(form_of(western))["verdict"], "WA");
}

TEST_F(ServedText, EachFileOfAnUploadThatCannotBeDecodedIsNamed) {
  server.start();
  EXPECT_THAT(upload("hello", korean_package("CP949")).json()["error"],
              HasSubstr("judge.yaml:1:7: this file is not UTF-8"));
  EXPECT_THAT(upload("hello", korean_package("UTF-8")).json()["error"], HasSubstr("check.py:2:"));
  const std::string warnings =
      upload("hello", korean_package("UTF-8", "UTF-8")).json().at("warnings").dump();
  for (const char* place : {"problem.tex:1:", "more.tex:1:", "words.py:1:"})
    EXPECT_THAT(warnings, HasSubstr(place));
}

}  // namespace
}  // namespace judge::test
