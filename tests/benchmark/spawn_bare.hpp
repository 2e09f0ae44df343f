#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <string>

#include "base/error.hpp"
#include "base/files.hpp"

namespace judge::test {

/// The baseline: starts a program on an input with no sandbox, and waits for it.
inline void spawn_bare(std::string program, const fs::path& input) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
  const std::array<char*, 2> words{program.data(), nullptr};
  pid_t child = 0;
  int status = posix_spawn(&child, program.c_str(), &actions, nullptr, words.data(), &words[1]);
  if (status == 0) waitpid(child, &status, 0);
  posix_spawn_file_actions_destroy(&actions);
  if (status != 0) throw JudgeError("the bare program failed");
}

}  // namespace judge::test
