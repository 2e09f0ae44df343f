#include "server/judge0/stored.hpp"

#include "base/text.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"

namespace judge::server::judge0 {
namespace {

using namespace test;

TEST(Judge0Stored, AResultKeepsEveryByte) {
  check_property([] {
    Result result{.status = static_cast<StatusId>(any_number(1, 14))};
    for (const auto& text : kResultTexts) result.*text.member = *rc::gen::arbitrary<std::string>();
    result.message = printable(result.message);
    if (*rc::gen::arbitrary<bool>()) {
      result.run = {any_number(0, 255), any_number(0, 64), Duration(any_number(0, 20'000'000)),
                    Duration(any_number(0, 20'000'000)), *rc::gen::arbitrary<Bytes>()};
    }
    RC_ASSERT(result_from(stored_form(result)) == result);
  });
}

TEST(Judge0Stored, ReadsTheFirstVersionAndRefusesALaterOne) {
  const std::string first = R"({"version":1,"language_id":71,"number_of_runs":2,"cpu_time_limit":5,
      "cpu_extra_time":1,"wall_time_limit":10,"memory_limit":128000,"stack_limit":64000,
      "max_processes_and_or_threads":60,"max_file_size":1024,"enable_network":false,
      "enable_per_process_and_thread_time_limit":false,"redirect_stderr_to_stdout":false,
      "enable_per_process_and_thread_memory_limit":false,"source_code":"cGFzcw=="})";
  EXPECT_EQ(payload_from(first),
            (Payload{.language_id = 71, .source_code = "pass", .number_of_runs = 2}));
  EXPECT_THROW(std::ignore = payload_from(replace_all(first, "\"version\":1", "\"version\":2")),
               JudgeError);
  EXPECT_THROW(std::ignore = payload_from(first.substr(0, 40)), JudgeError);
}

}  // namespace
}  // namespace judge::server::judge0
