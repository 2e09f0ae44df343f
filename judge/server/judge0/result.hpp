#pragma once

#include <optional>

#include "base/units.hpp"
#include "server/judge0/payload.hpp"

namespace judge::server::judge0 {

enum class StatusId {
  kInQueue = 1,
  kProcessing,
  kAccepted,
  kWrongAnswer,
  kTimeLimitExceeded,
  kCompilationError,
  kSigsegv,
  kSigxfsz,
  kSigfpe,
  kSigabrt,
  kNonZeroExit,
  kOtherRuntimeError,
  kInternalError,
  kExecFormatError,
};

/// What became of a submission, or how far it has got.
struct Result {
  /// Of a program that was started.
  struct Run {
    int exit_code = 0;
    int exit_signal = 0;
    Duration cpu{};
    Duration wall{};
    Bytes memory = 0;

    bool operator==(const Run&) const = default;
  };

  StatusId status = StatusId::kInQueue;
  // Clients get null for an empty one.
  std::string output;
  std::string errors;
  std::string compile_output;
  std::string message;
  std::optional<Run> run;

  bool operator==(const Result&) const = default;
};

struct ResultText {
  const char* name;
  std::string Result::*member;
  bool is_binary = true;
};

inline constexpr std::array<ResultText, 4> kResultTexts{{
    {"stdout", &Result::output},
    {"stderr", &Result::errors},
    {"compile_output", &Result::compile_output},
    {"message", &Result::message, false},
}};

}  // namespace judge::server::judge0
