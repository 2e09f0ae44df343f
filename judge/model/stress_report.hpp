#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/report.hpp"

namespace judge {

enum class Resource { kTime, kMemory };

struct StressFailure : Counterexample {
  bool blames_reference = false;
};

/// The valid input that cost a program most.
struct WorstCase {
  std::string input;
  Duration cpu{};
  Bytes memory = 0;
};

/// One of several submissions in a search.
struct StressedSubmission {
  std::string path;
  std::string error;                 // why it could not be run
  Verdict verdict = Verdict::kSkip;  // on the problem's tests, if it has any
  std::size_t cases = 0;
  std::optional<StressFailure> failure;
};

/// One of the fewest inputs that between them catch every submission that the tests miss.
struct ProposedTest {
  std::string input;
  std::string answer;
  std::vector<std::string> catches;
};

struct SavedStressTest {
  std::string test;
  std::string file;  // empty if it was there before
};

struct StressReport {
  Report setting;          // the problem, its limits, the sandbox and warnings; no submissions
  std::string submission;  // empty if there are `submissions`
  std::uint64_t seed = 0;
  std::size_t cases = 0;
  Duration wall{};
  std::optional<StressFailure> failure;  // among several, only the reference's
  std::string strategy;                  // that found it
  Duration found_after{};                // before it was shrunk
  std::optional<WorstCase> worst;
  std::vector<StressedSubmission> submissions;
  std::vector<ProposedTest> tests;
  std::string command;  // that repeats the search
  std::vector<SavedStressTest> saved;
  std::string save_error;           // why nothing could be saved
  bool is_save_error_ours = false;  // so it is no fault of the problem's
};

}  // namespace judge
