#include "server/judge0/request.hpp"

#include <nlohmann/json.hpp>

#include "base/base64.hpp"
#include "server/judge0/stored.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "support/zip.hpp"

namespace judge::server::judge0 {
namespace {

using namespace test;
using Attributes = nlohmann::ordered_json;

/// A sound submission in C, with these attributes changed.
ParsedPayload parse_with(const Attributes& changes, bool is_base64 = false) {
  static const language::Languages kLanguages({});
  Attributes attributes{{"language_id", 50}, {"source_code", "Y29kZQ=="}};
  for (const auto& change : changes.items()) attributes[change.key()] = change.value();
  return read_payload(attributes, is_base64, kLanguages, {});
}

std::vector<std::string> faults_of(const char* name, const Attributes& value) {
  return parse_with({{name, value}}).faults[name];
}

TEST(Judge0Request, NullAndEmptyStandForTheDefaults) {
  const ParsedPayload parsed = parse_with({{"cpu_time_limit", nullptr},
                                           {"memory_limit", ""},
                                           {"stdin", nullptr},
                                           {"enable_network", nullptr},
                                           {"number_of_runs", {1, 2}},
                                           {"unknown", 1}});
  EXPECT_THAT(parsed.faults, IsEmpty());
  EXPECT_EQ(parsed.payload, (Payload{.language_id = 50, .source_code = "Y29kZQ=="}));
}

TEST(Judge0Request, TakesStringsForNumbersAndNumbersForTexts) {
  const ParsedPayload parsed = parse_with({{"language_id", "71"},
                                           {"cpu_time_limit", " 0.5"},
                                           {"memory_limit", 256000.5},
                                           {"stack_limit", "1e3"},
                                           {"stdin", 42},
                                           {"redirect_stderr_to_stdout", "1"},
                                           {"enable_network", "False"}});
  EXPECT_THAT(parsed.faults, IsEmpty());
  EXPECT_EQ(parsed.payload, (Payload{.language_id = 71,
                                     .source_code = "Y29kZQ==",
                                     .input = "42",
                                     .cpu_time_limit = 0.5,
                                     .memory_limit = 256000,
                                     .stack_limit = 1000,
                                     .redirect_stderr_to_stdout = true}));
}

TEST(Judge0Request, RefusesInJudge0sWords) {
  const std::vector<std::tuple<const char*, Attributes, const char*>> cases{
      {"source_code", " \n", "can't be blank"},
      {"language_id", 150000, "language with id 150000 doesn't exist"},
      {"language_id", "cpp", "language with id 0 doesn't exist"},
      {"language_id", 4, "language with id 4 is archived and cannot be used anymore"},
      {"wall_time_limit", 100000, "must be less than or equal to 20.0"},
      {"wall_time_limit", 0.5, "must be greater than or equal to 1"},
      {"memory_limit", 512001, "must be less than or equal to 512000"},
      {"max_file_size", -0.5, "must be greater than or equal to 0"},
      {"number_of_runs", 0.5, "must be greater than 0"},
      {"cpu_time_limit", "2s", "is not a number"},
      {"cpu_time_limit", "nan", "is not a number"},
      {"compiler_options", repeat("x", 513), "is too long (maximum is 512 characters)"},
      {"enable_network", true, "enabling network is not allowed"},
      {"callback_url", "http://127.0.0.1/", "setting callback is not allowed"},
      {"additional_files", "*", "is not valid Base64"}};
  for (const auto& [name, value, words] : cases)
    EXPECT_THAT(faults_of(name, value), ElementsAre(words)) << name << ": " << value;
  EXPECT_THAT(faults_of("language_id", nullptr),
              ElementsAre("can't be blank", "language with id  doesn't exist"));
  EXPECT_THAT(faults_of("command_line_arguments", repeat("한", 512)), IsEmpty());
}

TEST(Judge0Request, SaysHowToFixWhatJudge0WouldRun) {
  EXPECT_THAT(faults_of("language_id", 72),
              ElementsAre(HasSubstr("add \"ruby\" to its languages")));
  EXPECT_THAT(faults_of("command_line_arguments", "it's"), ElementsAre(HasSubstr("not closed")));
  EXPECT_THAT(faults_of("additional_files", to_base64("text")), ElementsAre(HasSubstr("a zip")));
}

TEST(Judge0Request, SomeAttributesDependOnTheLanguage) {
  EXPECT_EQ(parse_with({{"language_id", 89}}).faults,
            (Faults{{"source_code", {"must be blank"}}, {"additional_files", {"can't be blank"}}}));
  const std::string zip = to_base64(zip_of({{"run", "true"}}));
  EXPECT_THAT(
      parse_with({{"language_id", 89}, {"source_code", ""}, {"additional_files", zip}}).faults,
      IsEmpty());
  EXPECT_THAT(
      parse_with({{"language_id", 71}, {"compiler_options", "-O"}}).faults["compiler_options"],
      ElementsAre(HasSubstr("only allowed for compiled languages")));
}

TEST(Judge0Request, Base64CoversTheThreeTextsAlone) {
  const ParsedPayload parsed = parse_with(
      {{"stdin", "AP8=\n"}, {"expected_output", ""}, {"command_line_arguments", "YQ=="}}, true);
  EXPECT_EQ(parsed.payload, (Payload{.language_id = 50,
                                     .source_code = "code",
                                     .input = std::string("\0\xff", 2),
                                     .expected_output = "",
                                     .command_line_arguments = "YQ=="}));
  EXPECT_EQ(parse_with({{"source_code", "int main() {}"}}, true).faults,
            (Faults{{"source_code", {"is not valid Base64"}}}));
}

TEST(Judge0Request, WordsLoseWhatAShellWouldObey) {
  EXPECT_THAT(words_of("a 'b c' \"d\ne\" $(x);`y`|z>f"), ElementsAre("a", "b c", "d e", "(x)yzf"));
}

TEST(Judge0Request, ACallbackNeedsItsExactHostAndPort) {
  const std::vector<std::string> hosts{"site.test", "127.0.0.1:8000"};
  for (const char* url : {"http://SITE.test/a?b", "https://site.test", "http://127.0.0.1:8000/"})
    EXPECT_EQ(callback_fault(url, hosts), "") << url;
  for (const char* url :
       {"http://site.test:22/", "http://site.test.evil.test/", "http://evil.test/site.test",
        "http://site.test@evil.test/", "http://evil.test#@site.test/", "http://127.0.0.1/",
        "ftp://site.test/", "http://site.test/\r\nHost: x"}) {
    EXPECT_NE(callback_fault(url, hosts), "") << url;
  }
}

TEST(Judge0Request, ANumberIsAcceptedUpToEachBoundAndNoFurther) {
  const std::vector<std::tuple<const char*, int, int>> ranges{
      {"number_of_runs", 1, 20},
      {"cpu_time_limit", 0, 15},
      {"cpu_extra_time", 0, 5},
      {"wall_time_limit", 1, 20},
      {"memory_limit", 2048, 512'000},
      {"stack_limit", 0, 128'000},
      {"max_processes_and_or_threads", 1, 120},
      {"max_file_size", 0, 4096}};
  ASSERT_EQ(ranges.size(), kNumberAttributes.size());
  for (const auto& [name, least, most] : ranges) {
    for (const int value : {least, most}) EXPECT_THAT(faults_of(name, value), IsEmpty()) << name;
    for (const double value : {least - 0.5, most + 0.5})
      EXPECT_THAT(faults_of(name, value), ElementsAre(HasSubstr("must be"))) << name;
  }
}

TEST(Judge0Request, AnyInputIsAcceptedAndCanBeStored) {
  check_property([](const std::string& input) {
    const ParsedPayload parsed = parse_with({{"stdin", to_base64(input)}}, true);
    RC_ASSERT(parsed.faults.empty());
    RC_ASSERT(parsed.payload.input == input);
    RC_ASSERT(payload_from(stored_form(parsed.payload)) == parsed.payload);
  });
}

}  // namespace
}  // namespace judge::server::judge0
