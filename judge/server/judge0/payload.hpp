#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::server::judge0 {

/// The release whose API this is. Clients choose their table of languages by it.
inline constexpr auto kRelease = "1.13.1";

/// Any bytes, or null.
using Text = std::optional<std::string>;

/// What one of Judge0's submissions asks for, in its units: seconds and KiB.
struct Payload {
  int language_id = 0;
  Text source_code;
  Text input;
  Text expected_output;
  Text additional_files;
  Text compiler_options;
  Text command_line_arguments;
  Text callback_url;
  double number_of_runs = 1;
  double cpu_time_limit = 5;
  double cpu_extra_time = 1;
  double wall_time_limit = 10;
  double memory_limit = 128'000;
  double stack_limit = 64'000;
  double max_processes_and_or_threads = 60;
  double max_file_size = 1024;
  bool per_process_time_limit = false;
  bool per_process_memory_limit = false;
  bool redirect_stderr_to_stdout = false;
  bool enable_network = false;

  bool operator==(const Payload&) const = default;
};

/// When a text travels as Base64.
enum class Encoded { kOnRequest, kAlways, kNever };

struct TextAttribute {
  const char* name;
  Text Payload::*member;
  Encoded encoded;

  [[nodiscard]] bool is_encoded(bool was_requested) const {
    return encoded == Encoded::kAlways || (encoded == Encoded::kOnRequest && was_requested);
  }
};

struct NumberAttribute {
  enum class Kind {
    kSeconds,
    kSize,
    kCount,  // which must be above its least
  };

  const char* name;
  double Payload::*member;
  Kind kind;
  int least;
  int most;
};

struct FlagAttribute {
  const char* name;
  bool Payload::*member;
};

inline constexpr int kMostCpuSeconds = 15;
inline constexpr int kMostStackKib = 128'000;
inline constexpr int kMostFileKib = 4096;

inline constexpr std::array<TextAttribute, 7> kTextAttributes{{
    {"source_code", &Payload::source_code, Encoded::kOnRequest},
    {"stdin", &Payload::input, Encoded::kOnRequest},
    {"expected_output", &Payload::expected_output, Encoded::kOnRequest},
    {"additional_files", &Payload::additional_files, Encoded::kAlways},
    {"compiler_options", &Payload::compiler_options, Encoded::kNever},
    {"command_line_arguments", &Payload::command_line_arguments, Encoded::kNever},
    {"callback_url", &Payload::callback_url, Encoded::kNever},
}};

inline constexpr std::array<NumberAttribute, 8> kNumberAttributes{{
    {"number_of_runs", &Payload::number_of_runs, NumberAttribute::Kind::kCount, 0, 20},
    {"cpu_time_limit", &Payload::cpu_time_limit, NumberAttribute::Kind::kSeconds, 0,
     kMostCpuSeconds},
    {"cpu_extra_time", &Payload::cpu_extra_time, NumberAttribute::Kind::kSeconds, 0, 5},
    {"wall_time_limit", &Payload::wall_time_limit, NumberAttribute::Kind::kSeconds, 1, 20},
    {"memory_limit", &Payload::memory_limit, NumberAttribute::Kind::kSize, 2048, 512'000},
    {"stack_limit", &Payload::stack_limit, NumberAttribute::Kind::kSize, 0, kMostStackKib},
    {"max_processes_and_or_threads", &Payload::max_processes_and_or_threads,
     NumberAttribute::Kind::kCount, 0, 120},
    {"max_file_size", &Payload::max_file_size, NumberAttribute::Kind::kSize, 0, kMostFileKib},
}};

inline constexpr std::array<FlagAttribute, 4> kFlagAttributes{{
    {"enable_per_process_and_thread_time_limit", &Payload::per_process_time_limit},
    {"enable_per_process_and_thread_memory_limit", &Payload::per_process_memory_limit},
    {"redirect_stderr_to_stdout", &Payload::redirect_stderr_to_stdout},
    {"enable_network", &Payload::enable_network},
}};

/// Null, or white space alone.
[[nodiscard]] bool is_blank(const Text& text);

/// The words of `compiler_options` or `command_line_arguments`. Throws InputError for a quote that
/// is not closed.
[[nodiscard]] std::vector<std::string> words_of(const Text& text);

/// Judge0's comparison: byte for byte, but for white space and NULs at the end of each line and of
/// the whole.
[[nodiscard]] bool is_expected(std::string_view output, std::string_view expected);

}  // namespace judge::server::judge0
