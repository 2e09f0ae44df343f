#include "server/judge0/fields.hpp"

#include <nlohmann/json.hpp>

#include "support/expect.hpp"
#include "support/scratch.hpp"

namespace judge::server::judge0 {
namespace {

using namespace test;

std::string shown_as(const char* names, bool is_base64, const SubmissionView& submission) {
  const auto shown = FieldSelection(names, is_base64).of(submission);
  return shown ? shown->dump() : "(not UTF-8)";
}

TEST(Judge0Fields, AWaitingSubmissionHasNulls) {
  EXPECT_EQ(shown_as("", false, {.token = "t"}),
            R"({"stdout":null,"time":null,"memory":null,"stderr":null,"token":"t",)"
            R"("compile_output":null,"message":null,"status":{"id":1,"description":"In Queue"}})");
}

TEST(Judge0Fields, DecimalsAreStringsAndSizesAreKilobytes) {
  const Result::Run run{.cpu = Duration(20'400), .wall = Duration(1'000'000), .memory = 3 * kMiB};
  EXPECT_EQ(shown_as("time,wall_time,memory,exit_code,exit_signal,cpu_time_limit,stack_limit,",
                     false, {.result = {.run = run}}),
            R"({"time":"0.02","wall_time":"1.0","memory":3072,"exit_code":0,"exit_signal":null,)"
            R"("cpu_time_limit":"5.0","stack_limit":64000})");
}

TEST(Judge0Fields, Base64ComesInLinesOfSixty) {
  const SubmissionView submission{.payload = {.input = "", .compiler_options = "-O"},
                                  .result = {.output = repeat("aaa", 16), .message = "m"}};
  EXPECT_EQ(shown_as("stdout,message,stdin,compiler_options", true, submission),
            R"({"stdout":")" + repeat("YWFh", 15) +
                R"(\nYWFh\n","message":"bQ==\n","stdin":"","compiler_options":"-O"})");
}

TEST(Judge0Fields, OnlyWhatIsAskedForMustBeUtf8) {
  const SubmissionView submission{.payload = {.additional_files = "\xff"},
                                  .result = {.output = "\xfe", .errors = "한"}};
  EXPECT_EQ(shown_as("stdout", false, submission), "(not UTF-8)");
  EXPECT_EQ(shown_as("stderr,additional_files", false, submission),
            R"({"stderr":"한","additional_files":"/w==\n"})");
}

TEST(Judge0Fields, AStarIsAllOfJudge0sAndOtherNamesAreRefused) {
  EXPECT_EQ(FieldSelection("token,*", false).of({}).value().size(), 35U);
  EXPECT_EQ(input_error_of([] { FieldSelection("id,token,stdot", false); }),
            "invalid fields: [id, stdot]");
}

}  // namespace
}  // namespace judge::server::judge0
