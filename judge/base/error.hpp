#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <string_view>

namespace judge {

/// Bad usage, or a problem that cannot be loaded or built. The user can fix it.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The judge or its machine failed. Never the contestant's fault.
class JudgeError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Calls `read`, and puts "PLACE: " before the InputError that it may throw.
template <typename Read>
auto with_place(const std::string& place, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

/// Throws a JudgeError that reads "cannot ACTION: REASON".
[[noreturn]] void throw_system_error(std::string_view action, int code = errno);

/// Passes on the result of a system call, and throws if it failed.
template <typename Result>
Result checked(Result result, std::string_view action) {
  if (result < 0) throw_system_error(action);
  return result;
}

}  // namespace judge
